#pragma once

#include <functional>

#include "foresight/planning/tuple_table.hpp"
#include "pddl/model.hpp"

namespace tenet::pddl {

struct Grounding {
  // As in "(stack a b)".
  std::string name_of(planning::MoveId move, const Model& model) const;

  planning::Task task;
  planning::TupleTable actions;          // Each is the number of its schema, and then its objects.
  std::vector<std::uint32_t> action_of;  // By operator.
};

// Has only the actions that could ever apply if nothing were deleted, and that bear on the goal.
// Calls `pause` now and then, which may throw. Throws `Refusal` if there are too many.
Grounding ground(const Model& model, const std::function<void()>& pause);

}  // namespace tenet::pddl
