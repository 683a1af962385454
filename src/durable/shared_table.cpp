#include "durable/shared_table.hpp"

#include <nlohmann/json.hpp>

#include "json/mapping.hpp"
#include "mind/names.hpp"
#include "mind/wording.hpp"

namespace tenet::durable {
namespace {

// `MaxCount` is max_count.
std::string column_name(const std::string& argument) {
  std::string name;
  char previous = '_';
  for (const char c : argument) {
    const bool is_upper = c >= 'A' && c <= 'Z';
    if (is_upper && previous >= 'a' && previous <= 'z') name += '_';
    name += is_upper ? static_cast<char>(c - 'A' + 'a') : c;
    previous = c;
  }
  return name;
}

Column::Type column_type(const Type& type) {
  switch (type.kind) {
    case Type::Kind::Number:
      return Column::Type::Real;
    case Type::Kind::Int:
      return Column::Type::Integer;
    case Type::Kind::Bool:
      return Column::Type::Boolean;
    case Type::Kind::Optional:
      return column_type(*type.element);
    default:
      return Column::Type::Text;
  }
}

Value column_value(const Term& term, const Type& type) {
  switch (type.kind) {
    case Type::Kind::Number:
      return std::isnan(term.number()) ? Value() : term.number();
    case Type::Kind::Int:
      return std::abs(term.number()) < 0x1p63 ? Value(static_cast<std::int64_t>(term.number()))
                                              : Value();
    case Type::Kind::Bool:
      return std::int64_t{term.identical(words.true_atom) ? 1 : 0};
    case Type::Kind::Optional:
      return term.identical(names.none) ? Value() : column_value(term, *type.element);
    case Type::Kind::String:
      return as_utf8(std::string(term.text()));
    case Type::Kind::List:
    case Type::Kind::Record:
      try {
        return json::write(json::to_json(term, type));
      } catch (const json::Misfit&) {
        return {};  // JSON cannot say it, as with an infinite number.
      }
    default:
      return as_utf8(term.is_atom() && type.kind != Type::Kind::Any ? std::string(term.name())
                                                                    : readable(term));
  }
}

}  // namespace

SharedTable::SharedTable(const BeliefDeclaration& declaration, bool shows_arity) {
  const Symbol& symbol = declaration.head.symbol();
  std::string name(shared_prefix);
  if (symbol.space) name.append(symbol.space.name()).append("_");
  name.append(symbol.negated ? "not_" : "").append(symbol.name);
  if (shows_arity) name += "_" + std::to_string(symbol.arity);
  table_.name = as_utf8(std::move(name));
  table_.columns.push_back({"tenet_seq", Column::Type::Integer});
  for (const Parameter& parameter : declaration.parameters)
    table_.columns.push_back({column_name(parameter.name), column_type(parameter.type)});
  table_.columns.push_back({"tenet_observed", Column::Type::Integer});
}

void SharedTable::put(Changes& changes, const BeliefTable& facts, Row row,
                      const Ledger& ledger) const {
  Values values{facts.entry(row).order};
  const Term* argument = facts.arguments(row).data();
  for (const Parameter& parameter : ledger.declaration().parameters)
    values.push_back(column_value(*argument++, parameter.type));
  values.emplace_back(ledger.record_at(facts, Record::Status::Fresh, row).observed);
  changes.push_back({Change::Kind::Put, &table_, std::move(values)});
}

void SharedTable::erase(Changes& changes, std::int64_t order) const {
  changes.push_back({Change::Kind::Erase, &table_, {order}});
}

}  // namespace tenet::durable
