#include "compile/type_table.hpp"

#include <fmt/format.h>

#include "syntax/declaration.hpp"
#include "syntax/limits.hpp"
#include "syntax/reporter.hpp"
#include "term/list.hpp"

namespace tenet {
namespace {

using Kind = Type::Kind;

struct BuiltinType {
  std::string_view name;
  Kind kind;
  std::string_view usage{};  // Of one that takes arguments.
};

constexpr BuiltinType builtin_types[] = {
    {"atom", Kind::Atom},
    {"string", Kind::String},
    {"number", Kind::Number},
    {"int", Kind::Int},
    {"bool", Kind::Bool},
    {"term", Kind::Any},
    {"one_of", Kind::OneOf, "one_of(a, b, ...)"},
    {"list", Kind::List, "list(Type)"},
    {"optional", Kind::Optional, "optional(Type)"},
};

// Names from other languages, which are too far from ours to count as slips.
constexpr std::pair<std::string_view, std::string_view> foreign_types[] = {
    {"integer", "int"}, {"long", "int"},   {"float", "number"}, {"double", "number"},
    {"real", "number"}, {"str", "string"}, {"text", "string"},  {"boolean", "bool"},
    {"any", "term"},    {"array", "list"}, {"enum", "one_of"},  {"maybe", "optional"}};

const BuiltinType* find_builtin(std::string_view name) {
  const auto* found = std::ranges::find(builtin_types, name, &BuiltinType::name);
  return found != std::end(builtin_types) ? found : nullptr;
}

std::string guess_type(std::string_view name, std::vector<std::string_view> known) {
  for (const auto& [foreign, ours] : foreign_types)
    if (name == foreign) return fmt::format("did you mean '{}'?", ours);
  for (const BuiltinType& type : builtin_types) known.push_back(type.name);
  return syntax::suggestion(name, known, fmt::format("the types are {}", fmt::join(known, ", ")));
}

}  // namespace

TypeTable::TypeTable(const std::vector<Clause>& declarations, Problems& problems)
    : problems_(problems) {
  std::vector<Record*> in_order;
  for (const Clause& declaration : declarations) {
    if (declaration_kind(declaration.term.name()) != DeclarationKind::Type) continue;
    const std::string_view name = declaration.term[0].name();
    const Span head = declaration.span_of(declaration.term, 0);
    if (find_builtin(name) != nullptr) {
      error("duplicate-declaration", head, fmt::format("{} is a built-in type", name));
    } else if (const auto [record, is_new] = records_.try_emplace(name, Record{&declaration});
               is_new) {
      in_order.push_back(&record->second);
    } else {
      error("duplicate-declaration", head, fmt::format("the type {} is declared twice", name));
      problems_.back().notes.push_back({record->second.declaration->span, "this is the other one"});
    }
  }
  for (Record* record : in_order) resolve_record(*record, record->declaration->span);
}

std::vector<Parameter> TypeTable::parameters_of(const Clause& declaration) {
  std::vector<Parameter> parameters;
  for (const Term& written : elements(declaration.term[1])) {
    Parameter parameter{.name = declaration.variables[parameters.size()],
                        .type = resolve(declaration, Located{written}[0]),
                        .is_out = written[1].name() == "out"};
    if (written[2].is_string()) parameter.pointer = written[2].text();
    parameters.push_back(std::move(parameter));
  }
  return parameters;
}

Type TypeTable::resolve(const Clause& origin, const Located& written) {
  const Term& term = written.term;
  const Span span = origin.span_of(*written.parent, written.part);
  if (!term.is_literal() || term.is_qualified() || term.symbol().negated ||
      !term.annotations().is_nil()) {
    error("unknown-type", span, "expected a type such as 'atom' or 'number'");
    return {};
  }
  const std::string_view name = term.name();
  const BuiltinType* builtin = find_builtin(name);
  const auto record = records_.find(name);
  if (builtin == nullptr && record == records_.end()) {
    std::vector<std::string_view> known;
    known.reserve(records_.size());
    for (const auto& entry : records_) known.push_back(entry.first);
    error("unknown-type", span, fmt::format("there is no type {}", name), guess_type(name, known));
    return {};
  }

  const std::string_view usage = builtin != nullptr ? builtin->usage : "";
  const bool arity_fits = usage.empty()                  ? term.arity() == 0
                          : builtin->kind == Kind::OneOf ? term.arity() > 0
                                                         : term.arity() == 1;
  if (!arity_fits) {
    error("unknown-type", span, fmt::format("wrong arguments for the type {}", name),
          fmt::format("write {}", usage.empty() ? name : usage));
    return {};
  }
  if (builtin == nullptr) return resolve_record(record->second, span);
  return usage.empty() ? Type{.kind = builtin->kind} : resolve_compound(origin, written);
}

Type TypeTable::resolve_compound(const Clause& origin, const Located& written) {
  const Term& term = written.term;
  Type type{.kind = find_builtin(term.name())->kind};
  if (type.kind != Kind::OneOf) {
    if (!reaches(depth_ + 1, origin.span_of(term, 0))) return {};
    ++depth_;
    type.element = std::make_shared<Type>(resolve(origin, written[0]));
    --depth_;
    return type;
  }
  for (std::size_t i = 0; i < term.arity(); ++i) {
    if (term[i].is_open() || term[i].has_parts()) {
      error("unknown-type", origin.span_of(term, i),
            "a choice of one_of is an atom, a number or a string");
      return {};
    }
    type.choices.push_back(term[i]);
  }
  return type;
}

Type TypeTable::resolve_record(Record& record, const Span& used_at) {
  if (record.type) return reaches(depth_ + record.height, used_at) ? *record.type : Type();
  const Term& head = record.declaration->term[0];
  if (const auto open = std::ranges::find(open_records_, head.name());
      open != open_records_.end()) {
    error("recursive-type", used_at,
          fmt::format("the type {} contains itself: {} -> {}", head.name(),
                      fmt::join(open, open_records_.end(), " -> "), head.name()),
          "give the inner part the type 'term'");
    return {};
  }
  if (!reaches(depth_ + 1, used_at)) return {};

  open_records_.push_back(head.name());
  const int outer_deepest = std::exchange(deepest_, ++depth_);
  auto fields = std::make_shared<std::vector<Parameter>>(parameters_of(*record.declaration));
  record.height = deepest_ - --depth_;
  deepest_ = std::max(deepest_, outer_deepest);
  open_records_.pop_back();
  record.type = Type{.kind = Kind::Record, .functor = head.functor(), .fields = std::move(fields)};
  return *record.type;
}

void TypeTable::error(std::string code, Span span, std::string message, std::string help) {
  problems_.push_back({.code = std::move(code),
                       .span = std::move(span),
                       .message = std::move(message),
                       .help = std::move(help)});
}

// Values are checked by recursion over their type, which this bounds.
bool TypeTable::reaches(int depth, const Span& span) {
  if (depth <= limits::type_nesting) {
    deepest_ = std::max(deepest_, depth);
    return true;
  }
  error("limit", span,
        fmt::format("types are nested deeper than the limit of {}", limits::type_nesting));
  return false;
}

}  // namespace tenet
