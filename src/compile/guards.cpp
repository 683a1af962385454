#include "compile/guards.hpp"

#include <cmath>

#include "compile/formula_compiler.hpp"

namespace tenet {
namespace {

bool is_nan(const Term& term) { return term.is_number() && std::isnan(term.number()); }

Guard guard_for_constant(std::uint32_t position, const Term& pattern) {
  Guard guard{position, pattern};
  if (pattern.is_number()) {
    guard.least = guard.greatest = pattern.number();
  } else {
    std::swap(guard.least, guard.greatest);
  }
  return guard;
}

Guard guard_for_bound(std::uint32_t position, Relation relation, double bound,
                      bool variable_first) {
  Guard guard{position};
  const bool is_strict = relation == Relation::Less || relation == Relation::Greater;
  double& end =
      (relation <= Relation::LessOrEqual) == variable_first ? guard.greatest : guard.least;
  end = is_strict ? std::nextafter(bound, -end) : bound;
  return guard;
}

}  // namespace

std::vector<Guard> find_guards(const Plan& plan, const Term& literal, const Located& context,
                               bool explained) {
  std::vector<Guard> guards;
  for (std::uint32_t i = 0; i < literal.arity(); ++i)
    if (!literal[i].is_variable() && !literal[i].is_deferred() && !is_nan(literal[i]))
      guards.push_back(guard_for_constant(i, literal[i]));
  for (const Located& test : conjuncts(context)) {
    if (!is_comparison(test.term)) break;
    const bool variable_first = test.term[0].is_variable();
    const Term& variable = test.term[variable_first ? 0 : 1];
    const Term& value = test.term[variable_first ? 1 : 0];
    if (!variable.is_variable() || value.is_open() || is_nan(value)) continue;
    const std::uint32_t slot = plan.slot_of_variable[variable.index()];
    const auto relation = variant<Relation>(test.term);
    if (slot >= literal.arity()) continue;
    if (relation == Relation::Equal) guards.push_back(guard_for_constant(slot, value));
    if (relation < Relation::Equal && value.is_number() && !explained)
      guards.push_back(guard_for_bound(slot, relation, value.number(), variable_first));
  }
  return guards;
}

}  // namespace tenet
