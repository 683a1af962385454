// An environment that is another program, named in `tenet.toml`.
#pragma once

#include "runtime/habitat.hpp"
#include "syntax/project.hpp"

namespace tenet {

// The program that stands in for the project's environment, or for the lack of one. Empty if there
// is none. It is not started until the world runs.
EnvironmentMaker find_port(Runtime& runtime, const Project& project, Problems& problems);

}  // namespace tenet
