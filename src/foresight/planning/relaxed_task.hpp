#pragma once

#include "foresight/planning/tuple_table.hpp"

namespace tenet::planning {

// Lists of numbers, side by side in memory.
class Lists {
 public:
  void add(Tuple list) {
    items_.insert(items_.end(), list.begin(), list.end());
    starts_.push_back(static_cast<std::uint32_t>(items_.size()));
  }
  Tuple operator[](std::uint32_t index) const {
    return {items_.data() + starts_[index], items_.data() + starts_[index + 1]};
  }
  std::uint32_t size() const { return static_cast<std::uint32_t>(starts_.size() - 1); }
  // For each number below `count`, the lists that have it.
  Lists inverted(std::uint32_t count) const;

 private:
  std::vector<std::uint32_t> items_;
  std::vector<std::uint32_t> starts_{0};
};

// A task in which nothing is ever deleted, from which both heuristics estimate. Operators keep
// their numbers. One more, which costs nothing, needs the goal and adds the fact `goal`.
struct RelaxedTask {
  explicit RelaxedTask(const Task& task);

  FactId always;  // Holds in every state, and is the need of an operator that has no other.
  FactId goal;
  std::uint32_t facts;
  Lists needs;
  Lists adds;
  Lists users;
  Lists achievers;
  std::vector<double> costs;
  std::vector<std::uint32_t> need_counts;
};

}  // namespace tenet::planning
