// What bears on one goal of an agent: which of its declared actions, beliefs and prohibitions.
#pragma once

#include "compile/formula_analysis.hpp"
#include "mind/declared/state.hpp"

namespace tenet::planning {

struct Action {
  // With these values for its inputs, and a variable for each result.
  Term call(std::span<const Term> values) const;
  VariableSet inputs() const;

  const ActionDeclaration* declaration = nullptr;
  std::string obstacle;  // Why what it does cannot be foreseen, if so.
  // The variables of `requires` whose first values depend on the order of facts that change.
  std::vector<std::uint32_t> unordered;
};

class Domain {
 public:
  enum class Scope : std::uint8_t { ActionsThatHelp, AllActions };

  Domain(Mind& mind, const Instance& instance, Scope scope);

  // Null if it is not among `actions`.
  const Action* find_action(const Term& call) const;
  // Whether an action has an effect on its facts, and something reads them.
  bool is_fluent(const Term& functor) const;
  // Whether an action could change its answers, directly or through rules.
  bool can_change(const Term& functor) const;
  bool can_change(const std::vector<Use>& uses) const;

  std::shared_ptr<const Catalog> catalog;
  const DesireDeclaration* desire;
  Vector<Term> values;   // Of the desire's variables.
  std::string obstacle;  // Why the goal cannot be planned for, if so.
  std::vector<Action> actions;
  std::vector<Term> predicates;  // All that the goal, the actions and the prohibitions read.
  std::vector<std::uint32_t> prohibitions;
  bool depends_on_time = false;
  bool can_be_unknown = false;  // One of the predicates can go stale, or has a `refresh`.

 private:
  // Of some formulas, without what the rules that they call read in turn.
  struct Reading {
    std::vector<Term> predicates;
    std::vector<Term> annotated;
    bool is_anything = false;  // A formula is a variable.
    bool is_timed = false;
  };
  struct Predicate {
    Reading reads;
    bool is_effect = false;
    bool can_change = false;
    bool is_delay = false;
    bool has_open_facts = false;
    bool is_wanted = false;
  };

  static void note_uses(const std::vector<Use>& uses, Reading& reads);
  void note_formula(const Term& formula, Reading& reads) const;
  void note_views(const std::vector<View>& views, Reading& reads) const;
  Reading reads_of(const ActionDeclaration& action) const;
  void survey(Mind& mind, const Term& functor);
  void spread_changes();
  // `reads`, and those of all the predicates that it leads to.
  std::vector<const Reading*> closure(const Reading& reads) const;
  std::string obstacle_in(const Reading& reads) const;
  std::string obstacle_in_effects(const ActionDeclaration& action) const;
  void want(const Reading& reads);
  void take(const ActionDeclaration& declaration, const Reading& reads);

  const Builtins* builtins_;  // Only while it is made.
  SymbolMap<Predicate> known_;
};

// The formula that a condition was compiled from.
inline const Term& formula_of(const Condition& condition) { return condition.rule->source.term[1]; }
Term formula_of(const View& view);

}  // namespace tenet::planning
