// Walks over every term that an agent holds.
#pragma once

#include "mind/agent.hpp"

namespace tenet {

// The bytes that the agent's state takes, counting a shared term once.
std::size_t footprint(const Agent& agent);

// Gives a copied agent its own sets, maps and queues, in place of those that it shares with the
// original.
void separate_collections(Agent& agent);

}  // namespace tenet
