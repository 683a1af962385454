// Variables that are used where a value is needed, and cannot have one.
#pragma once

#include "syntax/clause.hpp"
#include "syntax/diagnostic.hpp"

namespace tenet::checker {

void check_variables(const Unit& unit, Problems& problems);

}  // namespace tenet::checker
