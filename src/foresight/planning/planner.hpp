#pragma once

#include "mind/declared/planning.hpp"

namespace tenet::planning {

// What serves `plan_with`, in any world.
const Planner& planner();

}  // namespace tenet::planning
