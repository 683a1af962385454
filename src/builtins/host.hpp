// Internal actions and functions that an embedding program defines.
#pragma once

#include "compile/builtin.hpp"

namespace tenet {

// These have no name. `HostCode` gets their calls.
Builtin host_action();
Builtin host_function();

}  // namespace tenet
