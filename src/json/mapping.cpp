#include "json/mapping.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "term/list.hpp"
#include "term/print.hpp"

namespace tenet::json {
namespace {

using Kind = Type::Kind;

constexpr std::int64_t largest_exact = std::int64_t{1} << 53;

// Where a value is. It is spelled out only for a misfit.
struct Place {
  std::string text() const {
    if (outer == nullptr) return std::string(name);
    return fmt::format("{} {} of {}", part, name.empty() ? std::to_string(position) : name,
                       outer->text());
  }

  std::string_view name;
  std::string_view part{};
  const Place* outer = nullptr;
  std::size_t position = 0;
};

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

bool is_named(const Term& term, std::string_view name, std::uint32_t arity = 0) {
  return term.is_literal() && term.name() == name && term.arity() == arity &&
         !term.symbol().negated && !term.is_qualified();
}

Value::json_pointer pointer_from(const std::string& text) {
  try {
    return Value::json_pointer(text);
  } catch (const Value::exception&) {
    throw Misfit(fmt::format("\"{}\" is not a JSON Pointer", text));
  }
}

Value number_to_json(double number) {
  if (!std::isfinite(number))
    throw Misfit(fmt::format("JSON has no number {}", to_text(Term::number(number))));
  const bool is_whole = std::abs(number) <= 0x1p53 && number == std::trunc(number);
  return is_whole ? Value(static_cast<std::int64_t>(number)) : Value(number);
}

bool is_object_term(const Term& term) {
  if (!is_named(term, "object", 1) || !list_end(term[0]).is_nil()) return false;
  return std::ranges::all_of(elements(term[0]), [](const Term& field) {
    return is_named(field, "field", 2) && (field[0].is_string() || field[0].is_atom());
  });
}

Value untyped_to_json(const Term& term, std::size_t depth) {
  if (depth > max_depth)
    throw Misfit(fmt::format("the term is nested deeper than the limit of {}", max_depth));
  if (term.is_number()) return number_to_json(term.number());
  if (term.is_string()) return term.text();
  if (is_named(term, "true") || is_named(term, "false")) return term.name() == "true";
  if (is_named(term, "none")) return nullptr;
  if (term.is_atom() && !term.is_qualified()) return term.name();
  if (term.is_list() && list_end(term).is_nil()) {
    Value items = Value::array();
    for (const Term& item : elements(term)) items.push_back(untyped_to_json(item, depth + 1));
    return items;
  }
  if (!is_object_term(term)) return to_text(term, {.readable = true});
  Value object = Value::object();
  for (const Term& field : elements(term[0]))
    object[std::string(field[0].is_string() ? field[0].text() : field[0].name())] =
        untyped_to_json(field[1], depth + 1);
  return object;
}

[[noreturn]] void refuse(const Place& place, std::string_view wanted, const Value& value) {
  throw Misfit(
      fmt::format("{} must be {}, but is {}", place.text(), wanted, excerpt(write(value))));
}

// Nothing if it is neither a number nor a numeric string.
std::optional<double> number_in(const Value& value, const Place& place) {
  const auto exact = [&](bool fits, auto integer) {
    if (!fits) throw Misfit(place.text() + " is an integer beyond 2^53, and would be rounded");
    return static_cast<double>(integer);
  };
  const auto exact_signed = [&](std::int64_t integer) {
    return exact(integer >= -largest_exact && integer <= largest_exact, integer);
  };
  if (value.is_number_float()) return value.get<double>();
  if (value.is_number_unsigned())
    return exact(value.get<std::uint64_t>() <= std::uint64_t{largest_exact},
                 value.get<std::uint64_t>());
  if (value.is_number()) return exact_signed(value.get<std::int64_t>());

  const std::string_view text = text_of(value);
  if (text.empty()) return std::nullopt;
  const char* const end = text.end();
  std::int64_t integer = INT64_MAX;  // It stays so if the digits are too many.
  if (std::from_chars(text.begin(), end, integer).ptr == end) return exact_signed(integer);
  double number = NAN;
  const bool is_whole_text = std::from_chars(text.begin(), end, number).ptr == end;
  return is_whole_text && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

Term read(const Value& value, const Type& type, const Place& place);

Term read_list(const Value& array, const Type& element, const Place& place) {
  ListBuilder items;
  std::size_t position = 0;
  for (const Value& item : array) items.add(read(item, element, {{}, "item", &place, ++position}));
  return items.finish();
}

Term read_untyped(const Value& value, const Place& place) {
  if (value.is_string()) return Term::string(text_of(value));
  if (value.is_number()) return Term::number(*number_in(value, place));
  if (value.is_boolean()) return Term::atom(value.get<bool>() ? "true" : "false");
  if (value.is_array()) return read_list(value, {}, place);
  if (!value.is_object()) return Term::atom("none");
  ListBuilder fields;
  for (const auto& [name, field] : value.get_ref<const Value::object_t&>())
    fields.add(Term::structure("field",
                               {Term::string(name), read_untyped(field, {name, "field", &place})}));
  return Term::structure("object", {fields.finish()});
}

Term read_choice(const Value& value, const Type& type, const Place& place) {
  for (const Term& choice : type.choices) {
    if (to_json(choice, type) == value || (choice.is_atom() && value == choice.name()))
      return choice;
  }
  for (const Term& choice : type.choices)
    if (choice.is_number() && number_in(value, place) == choice.number()) return choice;
  Value choices = Value::array();
  for (const Term& choice : type.choices) choices.push_back(to_json(choice, type));
  refuse(place, "one of " + write(choices), value);
}

Term read_member(const Value& object, const Parameter& parameter, const Place& place) {
  if (const Value* found = find(object, parameter)) return read(*found, parameter.type, place);
  if (parameter.type.kind == Kind::Optional) return Term::atom("none");
  throw Misfit(fmt::format("{} is missing: there is no \"{}\" in {}", place.text(),
                           parameter.pointer.value_or(name_of(parameter)), excerpt(write(object))));
}

Term read_record(const Value& object, const Type& type, const Place& place) {
  std::vector<Term> args;
  for (const Parameter& field : *type.fields)
    args.push_back(read_member(object, field, {field.name, "field", &place}));
  return Term::structure(type.functor, args);
}

Term read(const Value& value, const Type& type, const Place& place) {
  switch (type.kind) {
    case Kind::Any:
      break;
    case Kind::Atom:
    case Kind::String:
      if (!value.is_string()) refuse(place, "a string", value);
      return type.kind == Kind::Atom ? Term::atom(text_of(value)) : Term::string(text_of(value));
    case Kind::Number:
    case Kind::Int: {
      const std::optional<double> number = number_in(value, place);
      const bool is_whole = number && std::abs(*number) <= 0x1p53 && *number == std::trunc(*number);
      if (type.kind == Kind::Int && !is_whole) refuse(place, "an integer", value);
      if (!number) refuse(place, "a number", value);
      return Term::number(*number);
    }
    case Kind::Bool:
      if (!value.is_boolean()) refuse(place, "true or false", value);
      break;
    case Kind::OneOf:
      return read_choice(value, type, place);
    case Kind::List:
      if (!value.is_array()) refuse(place, "an array", value);
      return read_list(value, *type.element, place);
    case Kind::Optional:
      return value.is_null() ? Term::atom("none") : read(value, *type.element, place);
    case Kind::Record:
      // Fields with pointers may as well be in an array, or be the whole.
      if (!value.is_object() && !std::ranges::any_of(*type.fields, [](const Parameter& field) {
            return field.pointer.has_value();
          }))
        refuse(place, "an object", value);
      return read_record(value, type, place);
  }
  return read_untyped(value, place);
}

}  // namespace

std::string name_of(const Parameter& parameter) {
  std::string name = parameter.name;
  name[0] = lower(name[0]);
  return name;
}

bool same_name(std::string_view a, std::string_view b) {
  for (;; a.remove_prefix(1), b.remove_prefix(1)) {
    while (a.starts_with('_')) a.remove_prefix(1);
    while (b.starts_with('_')) b.remove_prefix(1);
    if (a.empty() || b.empty() || lower(a[0]) != lower(b[0])) return a.empty() && b.empty();
  }
}

Value to_json(const Term& term, const Type& type) {
  switch (type.kind) {
    case Kind::Atom:
      return term.name();
    case Kind::OneOf:
      if (is_named(term, "none")) return term.name();
      break;
    case Kind::List: {
      Value items = Value::array();
      for (const Term& item : elements(term)) items.push_back(to_json(item, *type.element));
      return items;
    }
    case Kind::Optional:
      return is_named(term, "none") ? Value() : to_json(term, *type.element);
    case Kind::Record:
      return arguments_to_json(term, *type.fields);
    default:
      break;
  }
  return untyped_to_json(term, 0);
}

void put(Value& object, const Parameter& parameter, const Term& term) {
  if (parameter.type.kind == Kind::Optional && is_named(term, "none")) return;
  const std::string pointer = parameter.pointer.value_or("/" + name_of(parameter));
  try {
    object[pointer_from(pointer)] = to_json(term, parameter.type);
  } catch (const Value::exception&) {
    throw Misfit(fmt::format("{} cannot be put at \"{}\", where another argument is in the way",
                             parameter.name, pointer));
  }
}

Value arguments_to_json(const Term& literal, std::span<const Parameter> parameters) {
  Value object = Value::object();
  for (std::size_t i = 0; i < parameters.size(); ++i) put(object, parameters[i], literal[i]);
  return object;
}

Term from_json(const Value& value, const Type& type, const std::string& place) {
  return read(value, type, {place});
}

const Value* find_at(const Value& value, const std::string& pointer) {
  const Value::json_pointer path = pointer_from(pointer);
  try {
    return value.contains(path) ? &value.at(path) : nullptr;
  } catch (const Value::exception&) {
    return nullptr;  // An index too large to be one.
  }
}

const Value* find(const Value& object, const Parameter& parameter) {
  if (parameter.pointer) return find_at(object, *parameter.pointer);
  if (!object.is_object()) return nullptr;
  const std::string exact = name_of(parameter);
  const Value* similar = nullptr;
  for (const auto& [name, value] : object.get_ref<const Value::object_t&>()) {
    if (name == exact) return &value;
    if (similar == nullptr && same_name(name, exact)) similar = &value;
  }
  return similar;
}

Term take(const Value& object, const Parameter& parameter, std::string_view owner) {
  const Place whole{owner};
  return read_member(object, parameter, {parameter.name, "argument", &whole});
}

}  // namespace tenet::json
