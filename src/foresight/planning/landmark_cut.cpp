#include "foresight/planning/landmark_cut.hpp"

#include <algorithm>

namespace tenet::planning {

void LandmarkCut::lower(FactId fact, double distance) {
  if (distance >= distances_[fact]) return;
  distances_[fact] = distance;
  heap_.emplace_back(distance, fact);
  std::ranges::push_heap(heap_, std::greater());
}

void LandmarkCut::lower_adds(MoveId move) {
  const double distance = distances_[dearest_[move]] + costs_[move];
  for (const FactId fact : task_->adds[move]) lower(fact, distance);
}

// Takes the lowered facts, nearest first.
template <class Visit>
void LandmarkCut::settle(Visit visit_user) {
  while (!heap_.empty()) {
    std::ranges::pop_heap(heap_, std::greater());
    const auto [distance, fact] = heap_.back();
    heap_.pop_back();
    if (distance > distances_[fact]) continue;
    work_ += 16 + 2 * task_->users[fact].size();
    for (const MoveId move : task_->users[fact]) visit_user(move, fact);
  }
}

void LandmarkCut::measure(const std::vector<FactId>& facts) {
  costs_ = task_->costs;
  unmet_ = task_->need_counts;
  distances_.assign(task_->facts, unreachable);
  dearest_.assign(costs_.size(), no_id);
  work_ += costs_.size() / 4;
  lower(task_->always, 0);
  for (const FactId fact : facts) lower(fact, 0);
  settle([this](MoveId move, FactId fact) {
    if (--unmet_[move] > 0) return;
    dearest_[move] = fact;
    lower_adds(move);
  });
}

// Only what follows from the operators of the cut can have come nearer.
void LandmarkCut::measure_again() {
  const auto update = [this](MoveId move) {
    for (const FactId need : task_->needs[move])
      if (distances_[need] > distances_[dearest_[move]]) dearest_[move] = need;
    lower_adds(move);
  };
  for (const MoveId move : cut_) update(move);
  settle([&](MoveId move, FactId fact) {
    if (dearest_[move] == fact) update(move);
  });
}

// The goal zone has the facts from which the goal follows for nothing, by way of dearest needs.
// The cut has the operators that enter it. A few of those could be left out, at the price of a walk
// over the whole task.
void LandmarkCut::find_cut() {
  in_zone_.assign(task_->facts, 0);
  in_zone_[task_->goal] = 1;
  cut_.clear();
  for (pending_ = {task_->goal}; !pending_.empty();) {
    const FactId fact = pending_.back();
    pending_.pop_back();
    work_ += 2 + task_->achievers[fact].size();
    for (const MoveId move : task_->achievers[fact]) {
      const FactId need = dearest_[move];
      if (need == no_id || in_zone_[need] != 0) continue;
      if (costs_[move] > 0) {
        cut_.push_back(move);
      } else {
        in_zone_[need] = 1;
        pending_.push_back(need);
      }
    }
  }
  std::erase_if(cut_, [this](MoveId move) { return in_zone_[dearest_[move]] != 0; });
  normalise(cut_);
}

double LandmarkCut::estimate(const std::vector<FactId>& facts, Work& work) {
  // To stop early is safe, and keeps one estimate from holding everything else up.
  constexpr Work most_work = 10'000'000;
  work_ = 0;
  measure(facts);
  double total = 0;
  while (distances_[task_->goal] > 0 && distances_[task_->goal] != unreachable &&
         work_ < most_work) {
    find_cut();
    double cheapest = unreachable;
    for (const MoveId move : cut_) cheapest = std::min(cheapest, costs_[move]);
    for (const MoveId move : cut_) costs_[move] -= cheapest;
    total += cheapest;
    measure_again();
  }
  work += work_;
  return total + distances_[task_->goal];
}

}  // namespace tenet::planning
