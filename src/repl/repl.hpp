#pragma once

#include "tenet/world.hpp"

namespace tenet::repl {

// Talks to `agent` over standard input and output until either side ends. Returns the exit status.
int run(World& world, const std::string& agent);

}  // namespace tenet::repl
