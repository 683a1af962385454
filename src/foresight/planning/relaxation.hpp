// Makes, from declared actions, the task that the heuristic needs. It goes over the actions until
// they give no new fact. If they never cease to, as a counter with no bound does, it gives up.
#pragma once

#include "foresight/planning/candidates.hpp"
#include "foresight/planning/relaxed_solver.hpp"

namespace tenet::planning {

class Relaxation {
 public:
  explicit Relaxation(const Situation& situation);

  bool is_under_way() const { return stage_ == Stage::UnderWay; }
  // Goes over one action. Returns the task once it is complete.
  std::optional<Task> advance(Simulation& simulation, Candidates& candidates, Work& work);
  // The facts of that task which hold in the state that was entered last.
  void list_facts(const Situation& situation, std::vector<FactId>& facts) const;

 private:
  enum class Stage : std::uint8_t { UnderWay, Complete, GivenUp };

  struct Step {
    std::vector<Need> needs;
    std::vector<AtomId> adds;
    Vector<Term> removals;  // Patterns.
    double cost;
  };

  void reach(const Situation& situation, AtomId atom);
  void relax(Simulation& simulation, const Action& action, const Term& call, RelaxedSolver& solver);
  Task finish(Simulation& simulation, RelaxedSolver& solver);

  Stage stage_ = Stage::UnderWay;
  BeliefBase reached_;
  std::vector<bool> is_reached_;
  std::size_t next_action_ = 0;
  bool has_grown_ = false;
  std::uint64_t effort_ = 0;
  std::vector<Step> steps_;  // Of this pass over the actions.
  std::vector<Need> facts_;  // What each fact of the task stands for.
};

}  // namespace tenet::planning
