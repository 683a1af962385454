// A planning task over numbered facts, in which every condition is a set of facts that must hold.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

namespace tenet::planning {

using FactId = std::uint32_t;
// An action with all its arguments. In a `Task`, the position of an operator.
using MoveId = std::uint32_t;
// Counts the turns of inner loops, so that budgets do not depend on the machine.
using Work = std::uint64_t;

inline constexpr std::uint32_t no_id = ~std::uint32_t{0};
inline constexpr double unreachable = std::numeric_limits<double>::infinity();

// Each list is sorted, and no fact is both added and deleted.
struct Operator {
  std::vector<FactId> needs;
  std::vector<FactId> adds;
  std::vector<FactId> deletes;
  double cost = 1;
};

struct Task {
  std::uint32_t facts = 0;
  std::vector<Operator> operators;
  std::vector<FactId> initial;
  std::vector<FactId> goal;
};

// Sorts the facts, and leaves each once.
void normalise(std::vector<FactId>& facts);

// Takes out the facts that never change, and whatever cannot help with the goal. Returns the former
// position of each operator that is left.
std::vector<MoveId> simplify(Task& task);

}  // namespace tenet::planning
