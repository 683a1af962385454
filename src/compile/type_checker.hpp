// Finds the arguments of declared beliefs and actions whose wrong type shows in the source.
#pragma once

#include "compile/builtin.hpp"
#include "compile/declarations.hpp"
#include "syntax/diagnostic.hpp"

namespace tenet {

// An error where the value would be believed or sent, and a warning where it would only never
// match.
void check_types(const Unit& unit, const Declarations& declarations, const Builtins& builtins,
                 Problems& problems);

}  // namespace tenet
