// The FF heuristic: the number of steps in some plan for the relaxed task. It is quick and well
// informed, but may overestimate, and takes no notice of costs.
#pragma once

#include "foresight/planning/relaxed_task.hpp"

namespace tenet::planning {

class RelaxedPlan {
 public:
  explicit RelaxedPlan(const Task& task) : task_(task) {}

  // From the state in which just `facts` hold. `no_id` if there is no plan.
  std::uint32_t estimate(const std::vector<FactId>& facts, Work& work);
  // Whether the latest such plan has this step.
  bool uses(MoveId move) const { return is_used_[move]; }
  const RelaxedTask& task() const { return task_; }

 private:
  void reach(FactId fact, std::uint32_t distance, MoveId by);
  void explore(Work& work);
  std::uint32_t extract();

  RelaxedTask task_;
  std::vector<std::uint32_t> distances_;  // As sums over the needs of each operator on the way.
  std::vector<MoveId> reached_by_;
  std::vector<std::uint32_t> sums_;
  std::vector<std::uint32_t> unmet_;
  std::vector<std::vector<FactId>> by_distance_;
  std::vector<FactId> pending_;
  std::vector<bool> is_used_;
};

}  // namespace tenet::planning
