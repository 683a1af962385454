#pragma once

#include <string>

#include "mind/agent.hpp"

namespace tenet::builtins {

// The agent's own plans as source text, under a comment for each file that they came from.
std::string plans_as_text(const Agent& agent, bool readable);

}  // namespace tenet::builtins
