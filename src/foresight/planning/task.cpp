#include "foresight/planning/task.hpp"

#include <algorithm>

namespace tenet::planning {
namespace {

std::vector<bool> always_true(const Task& task) {
  std::vector<bool> stays(task.facts);
  for (const FactId fact : task.initial) stays[fact] = true;
  for (const Operator& op : task.operators)
    for (const FactId fact : op.deletes) stays[fact] = false;
  return stays;
}

}  // namespace

void normalise(std::vector<FactId>& facts) {
  std::ranges::sort(facts);
  facts.erase(std::ranges::unique(facts).begin(), facts.end());
}

std::vector<MoveId> simplify(Task& task) {
  std::vector<std::vector<MoveId>> achievers(task.facts);
  for (MoveId move = 0; move < task.operators.size(); ++move)
    for (const FactId fact : task.operators[move].adds)
      if (!std::ranges::binary_search(task.operators[move].needs, fact))
        achievers[fact].push_back(move);

  const std::vector<bool> is_constant = always_true(task);
  std::vector<bool> is_wanted(task.facts);
  std::vector<bool> is_useful(task.operators.size());
  for (std::vector<FactId> pending = task.goal; !pending.empty();) {
    const FactId fact = pending.back();
    pending.pop_back();
    if (is_constant[fact] || is_wanted[fact]) continue;
    is_wanted[fact] = true;
    for (const MoveId move : achievers[fact]) {
      const std::vector<FactId>& needs = task.operators[move].needs;
      if (!is_useful[move]) pending.insert(pending.end(), needs.begin(), needs.end());
      is_useful[move] = true;
    }
  }

  Task simple;
  std::vector<FactId> numbers(task.facts, no_id);
  for (FactId fact = 0; fact < task.facts; ++fact)
    if (is_wanted[fact]) numbers[fact] = simple.facts++;
  const auto renumbered = [&](std::vector<FactId>& facts) {
    for (FactId& fact : facts) fact = numbers[fact];
    std::erase(facts, no_id);
    return std::move(facts);
  };
  simple.initial = renumbered(task.initial);
  simple.goal = renumbered(task.goal);
  std::vector<MoveId> kept;
  for (MoveId move = 0; move < task.operators.size(); ++move) {
    if (!is_useful[move]) continue;
    Operator& op = task.operators[move];
    simple.operators.push_back(
        {renumbered(op.needs), renumbered(op.adds), renumbered(op.deletes), op.cost});
    kept.push_back(move);
  }
  task = std::move(simple);
  return kept;
}

}  // namespace tenet::planning
