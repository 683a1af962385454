#pragma once

#include "compile/builtin.hpp"

namespace tenet {

// Every internal action and function that Tenet provides.
const Builtins& standard_builtins();

}  // namespace tenet
