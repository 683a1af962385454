#include "foresight/planning/modes.hpp"

namespace tenet::planning {
namespace {

struct Mode {
  bool lacks(const Term& term) const {
    return std::ranges::any_of(variables_in({term}), [this](const Located& variable) {
      return expected.contains(variable.term.index()) && !bound.contains(variable.term.index());
    });
  }
  // Matching cannot run arithmetic backwards.
  bool can_match(const Term& term) const {
    if (!lacks(term)) return true;
    if (term.is_deferred()) return false;
    return !term.has_parts() ||
           std::ranges::all_of(term.parts(), [this](const Term& part) { return can_match(part); });
  }

  VariableSet expected;  // Those that would have values in a real call.
  VariableSet bound;     // Those that do.
};

class ModeChecker {
 public:
  explicit ModeChecker(Mind& mind) : mind_(mind) {}

  // Whether it loses no solution for the values that it lacks.
  bool is_safe(const Term& formula, Mode mode) {
    if (!mode.lacks(formula)) return true;
    if (formula.is_literal()) return mode.can_match(formula) && are_rules_safe(formula, mode);
    if (formula.has(functor_of(Relation::Unify)))
      return mode.can_match(formula[0]) && mode.can_match(formula[1]);
    if (formula.has(functor_of(Connective::Or)))
      return is_safe(formula[0], mode) && is_safe(formula[1], mode);
    if (formula.has(functor_of(Connective::And)))
      return std::ranges::all_of(flatten({formula}, Connective::And),
                                 [&](const Located& part) { return take(part.term, mode); });
    return formula.is(Role::InternalAction) && formula.arity() > 1 &&
           (formula.name() == ".member" || formula.name() == ".range") &&
           mode.can_match(formula[0]) &&
           std::ranges::none_of(formula.args().subspan(1),
                                [&](const Term& argument) { return mode.lacks(argument); });
  }

  // Moves past a conjunct, which is left out unless it is safe.
  bool take(const Term& conjunct, Mode& mode) {
    const bool is_taken = is_safe(conjunct, mode);
    add_bound(conjunct, mind_.society.builtins, mode.expected);
    if (is_taken) add_bound(conjunct, mind_.society.builtins, mode.bound);
    return is_taken;
  }

 private:
  // A recursive rule might go on for ever, where with its arguments it would not.
  bool are_rules_safe(const Term& call, const Mode& mode) {
    constexpr std::size_t most_rules = 10'000;
    const BeliefTable* table = mind_.agent.beliefs.find(call.functor());
    if (table == nullptr || !table->has_open_rows()) return true;
    if (table->rules().empty() || std::ranges::count(calling_, table) > 0) return false;
    calling_.push_back(table);
    const bool are_safe = std::ranges::all_of(table->rules(), [&](const auto& rule) {
      return ++rules_seen_ < most_rules && is_rule_safe(*rule, call, mode);
    });
    calling_.pop_back();
    return are_safe;
  }

  bool is_rule_safe(const Rule& rule, const Term& call, const Mode& outer) {
    Mode mode;
    for (std::uint32_t i = 0; i < call.arity(); ++i) {
      const bool is_given = std::ranges::all_of(variables_in({call[i]}), [&](const Located& each) {
        return outer.bound.contains(each.term.index());
      });
      if (!is_given && !outer.lacks(call[i])) continue;
      for (const Located& variable : variables_in({rule.head()[i]})) {
        mode.expected.insert(variable.term.index());
        if (is_given) mode.bound.insert(variable.term.index());
      }
    }
    return take(rule.source.term[1], mode) && !mode.lacks(rule.head());
  }

  Mind& mind_;
  std::vector<const BeliefTable*> calling_;
  std::size_t rules_seen_ = 0;
};

}  // namespace

Term generator_of(const Term& formula, const VariableSet& inputs, Mind& mind) {
  ModeChecker checker(mind);
  Mode mode{inputs, {}};
  std::vector<Term> taken;
  std::vector<Term> relations;
  for (const Located& conjunct : flatten({formula}, Connective::And)) {
    if (checker.take(conjunct.term, mode)) {
      taken.push_back(conjunct.term);
    } else if (conjunct.term.is(Role::Relation)) {
      relations.push_back(conjunct.term);
    }
  }
  // They may have their values by now, and `To == From + 1` can give one.
  for (Term& relation : relations) {
    if (relation.has(functor_of(Relation::Equal)) && mode.lacks(relation))
      relation = Term::structure(functor_of(Relation::Unify), {relation[0], relation[1]});
    if (checker.take(relation, mode)) taken.push_back(relation);
  }
  return conjunction(taken);
}

}  // namespace tenet::planning
