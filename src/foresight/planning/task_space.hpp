#pragma once

#include "foresight/planning/space.hpp"

namespace tenet::planning {

// The states of a task, with a bit for each fact. The task must outlive it.
class TaskSpace final : public Space {
 public:
  explicit TaskSpace(const Task& task);

  std::vector<std::uint32_t> initial() const override;
  bool is_goal(State state) override { return all_hold(task_.goal, state); }
  void expand(State state, const Successor& found) override;
  void list_facts(State state, std::vector<FactId>& facts) override;

  const Task& task() const { return task_; }
  // The result lasts until the next call.
  const std::vector<MoveId>& applicable(State state);
  void apply(MoveId move, std::vector<std::uint32_t>& state) const;
  // Leaves out each step that, with the later ones that depend on it, the goal does not need.
  void shorten(std::vector<MoveId>& plan);

 private:
  static bool all_hold(const std::vector<FactId>& facts, State state);

  const Task& task_;
  // Each operator is filed under one of its needs, or last if it has none.
  std::vector<std::vector<MoveId>> filed_;
  std::vector<FactId> facts_;
  std::vector<MoveId> moves_;
  std::vector<std::uint32_t> next_;
};

}  // namespace tenet::planning
