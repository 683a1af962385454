#include "json/schema.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "json/mapping.hpp"

namespace tenet::json {
namespace {

class SchemaWriter {
 public:
  explicit SchemaWriter(Strictness strictness) : is_closed_(strictness == Strictness::Closed) {}

  Value of(const Type& type) {
    if (++parts_ > max_parts)
      throw Misfit(fmt::format("the schema has more than the limit of {} parts", max_parts));
    switch (type.kind) {
      case Type::Kind::Any:
        break;
      case Type::Kind::Atom:
      case Type::Kind::String:
        return simple("string");
      case Type::Kind::Number:
        return simple("number");
      case Type::Kind::Int:
        return simple("integer");
      case Type::Kind::Bool:
        return simple("boolean");
      case Type::Kind::OneOf:
        return of_choices(type);
      case Type::Kind::List:
        return {{"type", "array"}, {"items", of(*type.element)}};
      case Type::Kind::Optional:
        return {{"anyOf", Value::array({of(*type.element), simple("null")})}};
      case Type::Kind::Record:
        return of(*type.fields);
    }
    return Value::object();
  }

  Value of(std::span<const Parameter> parameters) {
    Value whole = empty_object();
    for (const Parameter& parameter : parameters) {
      const bool is_required = is_closed_ || parameter.type.kind != Type::Kind::Optional;
      Value schema = of(parameter.type);
      place_at(whole, Value::json_pointer(parameter.pointer.value_or("/" + name_of(parameter))),
               is_required) = std::move(schema);
    }
    return whole;
  }

 private:
  // Records that share their fields can double in size at each level.
  static constexpr int max_parts = 100'000;

  static Value simple(std::string_view name) { return {{"type", name}}; }

  static Value of_choices(const Type& type) {
    Value choices = Value::array();
    for (const Term& choice : type.choices) choices.push_back(to_json(choice, type));
    const auto is_like_first = [&](const Value& choice) {
      return std::string_view(choice.type_name()) == choices[0].type_name();
    };
    Value schema = std::ranges::all_of(choices, is_like_first) ? simple(choices[0].type_name())
                                                               : Value::object();
    schema["enum"] = std::move(choices);
    return schema;
  }

  Value empty_object() const {
    Value schema{{"type", "object"}, {"properties", Value::object()}, {"required", Value::array()}};
    if (is_closed_) schema["additionalProperties"] = false;
    return schema;
  }

  // Makes the objects on the way there.
  Value& place_at(Value& whole, const Value::json_pointer& path, bool is_required) const {
    if (path.empty()) return whole;
    Value& outer = place_at(whole, path.parent_pointer(), is_required);
    if (!outer.contains("properties")) outer = empty_object();
    Value& required = outer["required"];
    if (is_required && std::ranges::count(required, Value(path.back())) == 0)
      required.push_back(path.back());
    return outer["properties"][path.back()];
  }

  bool is_closed_;
  int parts_ = 0;
};

}  // namespace

Value schema_of(const Type& type, Strictness strictness) {
  return SchemaWriter(strictness).of(type);
}

Value schema_of(std::span<const Parameter> parameters, Strictness strictness) {
  return SchemaWriter(strictness).of(parameters);
}

}  // namespace tenet::json
