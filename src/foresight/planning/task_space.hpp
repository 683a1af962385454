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
  const std::vector<MoveId>& applicable(State state) override;
  bool apply(MoveId move, std::vector<std::uint32_t>& state) override;
  Tuple operators_of(MoveId move) override { return {&(operator_ = move), 1}; }

 private:
  static bool all_hold(const std::vector<FactId>& facts, State state);
  void change(MoveId move, std::vector<std::uint32_t>& state) const;

  const Task& task_;
  // Each operator is filed under one of its needs, or last if it has none.
  std::vector<std::vector<MoveId>> filed_;
  std::vector<FactId> facts_;
  std::vector<MoveId> moves_;
  std::vector<std::uint32_t> next_;
  MoveId operator_ = no_id;
};

}  // namespace tenet::planning
