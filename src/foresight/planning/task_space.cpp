#include "foresight/planning/task_space.hpp"

#include <algorithm>
#include <bit>

namespace tenet::planning {
namespace {

constexpr Work work_of_successor = 30;

std::uint32_t bit_of(FactId fact) { return 1U << fact % 32; }

}  // namespace

TaskSpace::TaskSpace(const Task& task) : task_(task), filed_(task.facts + 1) {
  std::vector<std::uint32_t> users(task.facts);
  for (const Operator& op : task.operators)
    for (const FactId fact : op.needs) ++users[fact];
  for (MoveId move = 0; move < task.operators.size(); ++move) {
    const std::vector<FactId>& needs = task.operators[move].needs;
    const auto rarest = std::ranges::min_element(needs, {}, [&](FactId id) { return users[id]; });
    filed_[needs.empty() ? task.facts : *rarest].push_back(move);
  }
}

std::vector<std::uint32_t> TaskSpace::initial() const {
  std::vector<std::uint32_t> state((task_.facts + 31) / 32);
  for (const FactId fact : task_.initial) state[fact / 32] |= bit_of(fact);
  return state;
}

bool TaskSpace::all_hold(const std::vector<FactId>& facts, State state) {
  return std::ranges::all_of(facts, [&](FactId id) { return (state[id / 32] & bit_of(id)) != 0; });
}

void TaskSpace::list_facts(State state, std::vector<FactId>& facts) {
  facts.clear();
  for (std::uint32_t word = 0; word < state.size(); ++word)
    for (std::uint32_t left = state[word]; left != 0; left &= left - 1)
      facts.push_back(word * 32 + std::countr_zero(left));
}

const std::vector<MoveId>& TaskSpace::applicable(State state) {
  list_facts(state, facts_);
  facts_.push_back(task_.facts);
  moves_.clear();
  for (const FactId fact : facts_) {
    work += 1 + filed_[fact].size();
    for (const MoveId move : filed_[fact])
      if (all_hold(task_.operators[move].needs, state)) moves_.push_back(move);
  }
  return moves_;
}

void TaskSpace::change(MoveId move, std::vector<std::uint32_t>& state) const {
  for (const FactId fact : task_.operators[move].deletes) state[fact / 32] &= ~bit_of(fact);
  for (const FactId fact : task_.operators[move].adds) state[fact / 32] |= bit_of(fact);
}

void TaskSpace::expand(State state, const Successor& found) {
  for (const MoveId move : applicable(state)) {
    next_.assign(state.begin(), state.end());
    change(move, next_);
    work += work_of_successor;
    found(move, task_.operators[move].cost, next_);
  }
}

bool TaskSpace::apply(MoveId move, std::vector<std::uint32_t>& state) {
  ++work;
  if (!all_hold(task_.operators[move].needs, state)) return false;
  change(move, state);
  return true;
}

}  // namespace tenet::planning
