// The landmark-cut heuristic. It finds, one after another, sets of operators of which every plan
// must use one, and shares the operators' costs among them. So it never overestimates.
#pragma once

#include <memory>

#include "foresight/planning/relaxed_task.hpp"

namespace tenet::planning {

class LandmarkCut {
 public:
  explicit LandmarkCut(const Task& task) : task_(std::make_shared<RelaxedTask>(task)) {}

  // From the state in which just `facts` hold. It may be `unreachable`.
  double estimate(const std::vector<FactId>& facts, Work& work);

 private:
  void lower(FactId fact, double distance);
  void lower_adds(MoveId move);
  template <class Visit>
  void settle(Visit visit_user);
  void measure(const std::vector<FactId>& facts);
  void measure_again();
  void find_cut();

  std::shared_ptr<const RelaxedTask> task_;
  Work work_ = 0;
  std::vector<double> costs_;      // What each operator has left to share.
  std::vector<double> distances_;  // By the dearest need of each operator on the way.
  std::vector<FactId> dearest_;    // Of each operator, or `no_id` if it cannot be reached.
  std::vector<std::uint32_t> unmet_;
  std::vector<std::pair<double, FactId>> heap_;
  std::vector<std::uint8_t> in_zone_;
  std::vector<FactId> pending_;
  std::vector<MoveId> cut_;
};

}  // namespace tenet::planning
