#pragma once

#include "mind/agent.hpp"

namespace tenet {

// The bytes that the agent's state takes, counting a shared term once.
std::size_t footprint(const Agent& agent);

}  // namespace tenet
