#include "foresight/planning/relaxed_task.hpp"

#include <numeric>

namespace tenet::planning {

Lists Lists::inverted(std::uint32_t count) const {
  Lists result;
  result.items_.resize(items_.size());
  result.starts_.assign(count + 1, 0);
  for (const std::uint32_t item : items_) ++result.starts_[item + 1];
  std::partial_sum(result.starts_.begin(), result.starts_.end(), result.starts_.begin());
  std::vector<std::uint32_t> next = result.starts_;
  for (std::uint32_t list = 0; list < size(); ++list)
    for (const std::uint32_t item : (*this)[list]) result.items_[next[item]++] = list;
  return result;
}

RelaxedTask::RelaxedTask(const Task& task)
    : always(task.facts), goal(task.facts + 1), facts(task.facts + 2) {
  const auto add = [this](Tuple needed, Tuple added, double cost) {
    if (needed.empty()) needed = {&always, 1};
    needs.add(needed);
    adds.add(added);
    costs.push_back(cost);
    need_counts.push_back(static_cast<std::uint32_t>(needed.size()));
  };
  for (const Operator& op : task.operators) add(op.needs, op.adds, op.cost);
  add(task.goal, {&goal, 1}, 0);
  users = needs.inverted(facts);
  achievers = adds.inverted(facts);
}

}  // namespace tenet::planning
