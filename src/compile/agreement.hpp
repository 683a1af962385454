// Whether a program's declarations agree with one another, and with its rules.
#pragma once

#include "compile/dependencies.hpp"

namespace tenet {

// Returns the declarations to compile: all but those that declare something a second time.
std::vector<const Clause*> check_agreement(const Unit& unit, const Dependencies& dependencies,
                                           Problems& problems);

}  // namespace tenet
