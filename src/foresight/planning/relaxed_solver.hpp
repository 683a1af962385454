// Solves a formula as if every fact that could ever hold did so at once, and says which facts each
// solution needs. Whatever really is a solution, in any state, is among these, and there its needs
// are met. That is all that a heuristic asks, so what is hard to follow is simply taken to hold.
#pragma once

#include "foresight/planning/simulation.hpp"

namespace tenet::planning {

// Twice the number of an atom that must hold, or one more than that if it must not.
using Need = std::uint32_t;

class RelaxedSolver {
 public:
  using Values = std::span<const Term>;
  using Found = std::function<void(Values values, const std::vector<Need>& needs)>;

  // The formula binds variables in a way that cannot be followed, or is too much work.
  struct Defeat {};

  // `reached` has the facts of the beliefs that actions change.
  RelaxedSolver(Simulation& simulation, const BeliefBase& reached)
      : simulation_(simulation),
        mind_(simulation.supposition.mind()),
        domain_(simulation.situation.domain),
        reached_(reached) {}

  // Throws `Defeat`.
  void solve(const Condition& condition, Values values, const Found& found);
  void count_step();
  std::uint64_t steps() const { return steps_; }

 private:
  // A predicate whose rule is being followed.
  struct Caller {
    const Term& functor;
    const Caller* outer;
  };
  using Next = std::function<void()>;

  void solve(const Term& formula, const Caller* caller, const Next& next);
  void solve_unchanging(const Term& formula, const Next& next);
  void solve_negation(const Term& formula, const Caller* caller, const Next& next);
  void solve_literal(const Term& literal, const Caller* caller, const Next& next);
  void follow_rules(const Term& literal, const Caller& caller, const Next& next);
  void unify(const Term& a, const Term& b, const Next& next);
  void assume(const Next& next);

  Simulation& simulation_;
  Mind& mind_;
  const Domain& domain_;
  const BeliefBase& reached_;
  Bindings bindings_;
  std::vector<Need> needs_;
  std::uint32_t assumptions_ = 0;  // With none, the needs are enough for the solution.
  std::uint32_t depth_ = 0;
  std::uint64_t steps_ = 0;
};

}  // namespace tenet::planning
