// Plans that are never chosen, because an earlier one with no context takes all their events.
#pragma once

#include "check/cast.hpp"

namespace tenet::checker {

// Compares only plans of one file, since to override an included plan is a technique.
void check_shadowing(const Cast& cast, Problems& problems);

}  // namespace tenet::checker
