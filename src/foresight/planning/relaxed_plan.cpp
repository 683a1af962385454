#include "foresight/planning/relaxed_plan.hpp"

#include <algorithm>

namespace tenet::planning {
namespace {

// Sums can double at each step.
constexpr std::uint32_t farthest = 20'000;

}  // namespace

void RelaxedPlan::reach(FactId fact, std::uint32_t distance, MoveId by) {
  if (distance >= distances_[fact]) return;
  distances_[fact] = distance;
  reached_by_[fact] = by;
  if (distance >= by_distance_.size()) by_distance_.resize(distance + 1);
  by_distance_[distance].push_back(fact);
}

void RelaxedPlan::explore(Work& work) {
  for (std::uint32_t distance = 0; distance < by_distance_.size(); ++distance) {
    // NOLINTNEXTLINE(modernize-loop-convert): reaching a fact may move the lists.
    for (std::size_t i = 0; i < by_distance_[distance].size(); ++i) {
      const FactId fact = by_distance_[distance][i];
      if (distances_[task_.goal] != no_id) break;
      if (distances_[fact] != distance) continue;
      work += 2 + task_.users[fact].size();
      for (const MoveId move : task_.users[fact]) {
        sums_[move] = std::min(sums_[move] + distance, farthest);
        if (--unmet_[move] > 0) continue;
        for (const FactId added : task_.adds[move]) reach(added, sums_[move], move);
      }
    }
    by_distance_[distance].clear();
  }
}

std::uint32_t RelaxedPlan::extract() {
  is_used_.assign(task_.costs.size(), false);
  std::uint32_t steps = 0;
  for (pending_ = {task_.goal}; !pending_.empty();) {
    const MoveId move = reached_by_[pending_.back()];
    pending_.pop_back();
    if (move == no_id || is_used_[move]) continue;
    is_used_[move] = true;
    ++steps;
    pending_.insert(pending_.end(), task_.needs[move].begin(), task_.needs[move].end());
  }
  return steps - 1;  // The last only adds the goal.
}

std::uint32_t RelaxedPlan::estimate(const std::vector<FactId>& facts, Work& work) {
  distances_.assign(task_.facts, no_id);
  reached_by_.resize(task_.facts);
  sums_.assign(task_.costs.size(), 1);
  unmet_ = task_.need_counts;
  reach(task_.always, 0, no_id);
  for (const FactId fact : facts) reach(fact, 0, no_id);
  explore(work);
  return distances_[task_.goal] == no_id ? no_id : extract();
}

}  // namespace tenet::planning
