// Who should have which partition. Every node works this out for itself, from the same register.
#pragma once

#include <set>

#include "cluster/fabric.hpp"

namespace tenet::cluster::net {

// `holders` has an empty id for a partition that is free. Gives each partition to one of `takers`,
// so that their shares differ by one at most and as few as possible move. Those that
// `keepers` hold stay where they are, and do not count.
std::vector<NodeId> share_out(std::vector<NodeId> holders, const std::set<NodeId>& takers,
                              const std::set<NodeId>& keepers = {});

}  // namespace tenet::cluster::net
