#pragma once

#include "mind/agent.hpp"

namespace tenet {

// Gives a fresh copy of an agent sets, maps and queues of its own.
void separate_collections(Agent& agent);

}  // namespace tenet
