#pragma once

#include "mind/agent.hpp"

namespace tenet {

class CollectionCopier;

// Gives a fresh copy of an agent sets, maps and queues of its own.
void separate_collections(Agent& agent);
// For a copy that has collections in other places too.
void separate_collections(Agent& agent, CollectionCopier& copier);

}  // namespace tenet
