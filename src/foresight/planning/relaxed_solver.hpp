// Solves a formula as if every fact that could ever hold did so at once, and says which facts each
// solution needs. Whatever really is a solution, in any state, is among these, and there its needs
// are met. That is all that a heuristic asks, so what is hard to follow is simply taken to hold,
// and the variables that it would bind get a *vague* value, which stands for any.
#pragma once

#include "foresight/planning/needs.hpp"
#include "foresight/planning/simulation.hpp"

namespace tenet::planning {

Term vague_value();
// Whether any part of it is.
bool is_vague(const Term& term);

// What could ever hold of the beliefs that actions change.
struct Reach {
  bool is_blurred(const Term& functor) const { return blurred.find(functor) != nullptr; }

  BeliefBase facts;
  SymbolMap<bool> blurred;  // The predicates of which anything is taken to hold.
  Conjunctions conjunctions;
};

class RelaxedSolver {
 public:
  using Values = std::span<const Term>;
  using Found = std::function<void(Values values, const std::vector<Need>& needs)>;

  // The formula is too much work, or is in error.
  struct Defeat {};

  RelaxedSolver(Simulation& simulation, Reach& reach)
      : simulation_(simulation),
        mind_(simulation.supposition.mind()),
        domain_(simulation.situation.domain),
        reach_(reach) {}

  // Throws `Defeat`.
  void solve(const Condition& condition, Values values, const Found& found);
  void count_step();
  std::uint64_t steps() const { return steps_; }

 private:
  // A literal whose rule is being followed.
  struct Caller {
    const Term& literal;
    const Caller* outer;
  };
  // The solutions of a formula, each as one need.
  struct Ways {
    std::vector<Need> exact;  // The formula holds wherever one of these does.
    std::vector<Need> assumed;
    bool always_holds = false;
  };
  using Next = std::function<void()>;

  void solve(const Term& formula, const Caller* caller, const Next& next);
  void solve_unchanging(const Term& formula, const Next& next);
  void solve_negation(const Term& formula, const Caller* caller, const Next& next);
  void solve_comparison(const Term& relation, const Caller* caller, const Next& next);
  void solve_literal(const Term& literal, const Caller* caller, const Next& next);
  void follow_rules(const Term& literal, const Caller& caller, const Next& next);
  Ways ways_of(const std::function<void(const Next&)>& solver);
  // The solutions of a closed formula differ only in their needs, so they go on as one.
  void solve_once(const Term& formula, const std::function<void(const Next&)>& solver,
                  const Next& next);
  void require(Need need, bool is_exact, const Next& next);
  void unify(const Term& a, const Term& b, const Next& next);
  void assume(const Next& next);
  void assume_vaguely(const Term& formula, const Next& next);

  Simulation& simulation_;
  Mind& mind_;
  const Domain& domain_;
  Reach& reach_;
  Bindings bindings_;
  std::vector<Need> needs_;
  std::uint32_t assumptions_ = 0;  // With none, the needs are enough for the solution.
  std::uint32_t depth_ = 0;
  std::uint64_t steps_ = 0;
};

}  // namespace tenet::planning
