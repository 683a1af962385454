#include "compile/types.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "compile/declarations.hpp"
#include "term/list.hpp"
#include "term/order.hpp"
#include "term/print.hpp"

namespace tenet {
namespace {

using Kind = Type::Kind;

bool is_plain_atom(const Term& value) { return value.is_atom() && !value.is_qualified(); }

bool is_none(const Term& value) { return is_plain_atom(value) && value.name() == "none"; }

bool admits_numbers(const Type& type) {
  if (type.kind == Kind::Optional) return admits_numbers(*type.element);
  return type.kind == Kind::Any || type.kind == Kind::Number || type.kind == Kind::Int ||
         std::ranges::any_of(type.choices, &Term::is_number);
}

// Whether it fits, or may once its variables have values. It recurses only as deep as the type.
bool may_fit(const Type& type, const Term& value) {
  if (value.is_open() && (value.is_variable() || value.is_deferred())) [[unlikely]] {
    const bool is_number =
        value.is(Role::Arithmetic) || (value.is(Role::Function) && !value.has(words.rule_function));
    return !is_number || admits_numbers(type);
  }
  switch (type.kind) {
    case Kind::Any:
      return true;
    case Kind::Atom:
      return is_plain_atom(value);
    case Kind::String:
      return value.is_string();
    case Kind::Number:
      return value.is_number();
    case Kind::Int:
      return value.is_number() && std::abs(value.number()) <= 0x1p53 &&
             value.number() == std::trunc(value.number());
    case Kind::Bool:
      return value.identical(words.true_atom) || value.identical(words.false_atom);
    case Kind::OneOf:
      return std::ranges::find(type.choices, value) != type.choices.end();
    case Kind::List: {
      const Term* rest = &value;
      for (; rest->is_cons(); rest = &rest->tail())
        if (!may_fit(*type.element, rest->head())) return false;
      return rest->is_nil() || rest->is_variable();
    }
    case Kind::Optional:
      return may_fit(*type.element, value) || is_none(value);
    case Kind::Record:
      return value.has(type.functor) &&
             std::ranges::equal(*type.fields, value.args(), may_fit, &Parameter::type);
  }
  return false;
}

std::string choices_text(const Type& type) {
  std::string text;
  for (const Term& choice : type.choices) text += (text.empty() ? "" : ", ") + to_text(choice);
  return text;
}

// Completes "must be ...".
std::string describe(const Type& type) {
  switch (type.kind) {
    case Kind::Any:
      return "ground";
    case Kind::Atom:
      return "an atom";
    case Kind::String:
      return "a string";
    case Kind::Number:
      return "a number";
    case Kind::Int:
      return "an integer";
    case Kind::Bool:
      return "true or false";
    case Kind::OneOf:
      return "one of " + choices_text(type);
    case Kind::List:
      return "a " + type.text();
    case Kind::Optional:
      return describe(*type.element) + " or none";
    case Kind::Record: {
      std::string names;
      for (const Parameter& field : *type.fields)
        names += (names.empty() ? "(" : ", ") + field.name;
      return fmt::format("a record {}{}{}", type.functor.name(), names, names.empty() ? "" : ")");
    }
  }
  return "";
}

// Goes down to the innermost part of `value` that is wrong. `place` names the whole.
std::string explain(const std::string& place, const Type& type, const Term& value,
                    bool needs_ground) {
  const auto is_wrong = [&](const Type& part_type, const Term& part) {
    return (needs_ground && part.is_open()) || !may_fit(part_type, part);
  };
  const Type* present = &type;
  while (present->kind == Kind::Optional) present = present->element.get();
  if (present->kind == Kind::List) {
    std::size_t position = 0;
    for (const Term& item : elements(value)) {
      ++position;
      if (!is_wrong(*present->element, item)) continue;
      return explain(fmt::format("item {} of {}", position, place), *present->element, item,
                     needs_ground);
    }
  } else if (present->kind == Kind::Record && value.has(present->functor)) {
    for (std::size_t i = 0; i < value.arity(); ++i) {
      const Parameter& field = (*present->fields)[i];
      if (!is_wrong(field.type, value[i])) continue;
      return explain(fmt::format("field {} of {}", field.name, place), field.type, value[i],
                     needs_ground);
    }
  }

  const auto blank = [](std::uint32_t /*index*/) { return std::string_view("_"); };
  const std::string found = value.is_variable() ? "unbound"
                            : !needs_ground && value.is_deferred()
                                ? "a number"
                                : to_text(value, {.variable_name = blank, .abbreviate_after = 100});
  const bool too_large =
      present->kind == Kind::Int && value.is_number() && std::abs(value.number()) > 0x1p53;
  return fmt::format("{} must be {}{}, but is {}", place, describe(type),
                     too_large ? " within 2^53" : "", found);
}

[[gnu::cold]] std::string explain(const Term& owner, const Parameter& parameter, const Term& value,
                                  bool needs_ground) {
  return explain(fmt::format("argument {} of {}{}", parameter.name,
                             owner.symbol().negated ? "~" : "", owner.name()),
                 parameter.type, value, needs_ground);
}

class Comparison {
 public:
  bool same(const std::vector<Parameter>& a, const std::vector<Parameter>& b) {
    // A record may be a field of many others, and is compared once.
    if (!seen_.emplace(&a, &b).second) return true;
    return std::ranges::equal(a, b, [this](const Parameter& x, const Parameter& y) {
      return x.pointer == y.pointer && same(x.type, y.type);
    });
  }

 private:
  bool same(const Type& a, const Type& b) {
    return a.kind == b.kind && a.functor.identical(b.functor) &&
           std::ranges::is_permutation(a.choices, b.choices) &&
           (!a.element || same(*a.element, *b.element)) &&
           (!a.fields || same(*a.fields, *b.fields));
  }

  std::set<std::pair<const void*, const void*>> seen_;
};

}  // namespace

std::string Type::text() const {
  switch (kind) {
    case Kind::Any:
      return "term";
    case Kind::Atom:
      return "atom";
    case Kind::String:
      return "string";
    case Kind::Number:
      return "number";
    case Kind::Int:
      return "int";
    case Kind::Bool:
      return "bool";
    case Kind::OneOf:
      return "one_of(" + choices_text(*this) + ")";
    case Kind::List:
      return "list(" + element->text() + ")";
    case Kind::Optional:
      return "optional(" + element->text() + ")";
    case Kind::Record:
      return std::string(functor.name());
  }
  return "";
}

std::optional<std::string> find_mismatch(const Term& owner, const Parameter& parameter,
                                         const Term& value) {
  if (!value.is_open() && may_fit(parameter.type, value)) [[likely]]
    return std::nullopt;
  return explain(owner, parameter, value, true);
}

std::optional<std::string> find_visible_mismatch(const Term& owner, const Parameter& parameter,
                                                 const Term& written) {
  if (may_fit(parameter.type, written)) return std::nullopt;
  return explain(owner, parameter, written, false);
}

bool BeliefDeclaration::agrees_with(const BeliefDeclaration& other) const {
  return head.has(other.head.functor()) && is_key == other.is_key &&
         stale_after == other.stale_after && forget_after == other.forget_after &&
         shared == other.shared && refresh == other.refresh &&
         Comparison().same(parameters, other.parameters);
}

}  // namespace tenet
