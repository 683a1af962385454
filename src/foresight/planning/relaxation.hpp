// Makes, from declared actions, the task that the heuristics need. It goes over the actions until
// they give no new fact. A predicate whose facts never cease, such as a counter with no bound, is
// *blurred*: the task takes no notice of it.
#pragma once

#include "foresight/planning/candidates.hpp"
#include "foresight/planning/relaxed_solver.hpp"

namespace tenet::planning {

class Relaxation {
 public:
  explicit Relaxation(const Situation& situation);

  bool is_under_way() const { return stage_ == Stage::UnderWay; }
  bool is_complete() const { return stage_ == Stage::Complete; }
  // Goes over one action.
  void advance(Simulation& simulation, Candidates& candidates, Work& work);

  // These are for when it is complete.
  const Task& task() const { return *task_; }
  // The facts of the task which hold in the state that was entered last.
  void list_facts(const Situation& situation, std::vector<FactId>& facts) const;
  Tuple operators_of(const Term& call) const;

 private:
  enum class Stage : std::uint8_t { UnderWay, Complete, GivenUp };

  struct Step {
    Term call;
    std::vector<Need> needs;
    std::vector<AtomId> adds;
    Vector<Term> removals;  // Patterns.
    double cost;
  };

  void reach(const Situation& situation, AtomId atom);
  void relax(Simulation& simulation, const Action& action, const Term& call, RelaxedSolver& solver);
  void begin_pass();
  bool blur_what_grows();
  void finish(Simulation& simulation, RelaxedSolver& solver);
  void add_effects(Simulation& simulation, RelaxedSolver& solver,
                   const std::map<Need, FactId>& numbers, Task& task) const;

  Stage stage_ = Stage::UnderWay;
  Reach reach_;
  std::vector<bool> is_reached_;
  // For each predicate, the latest pass to reach a fact with a number or a compound in it.
  SymbolMap<std::uint32_t> grown_in_;
  std::uint32_t pass_ = 0;
  std::size_t next_action_ = 0;
  bool needs_another_pass_ = false;
  std::uint64_t effort_ = 0;
  std::vector<Step> steps_;  // Of this pass over the actions.

  std::shared_ptr<const Task> task_;
  std::vector<std::pair<Need, FactId>> atoms_;  // The facts of the task that are about one atom.
  TermMap<std::vector<MoveId>> operators_;      // By call.
};

}  // namespace tenet::planning
