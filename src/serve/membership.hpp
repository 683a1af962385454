// What a server needs of the cluster that its world is a node of.
#pragma once

#include "cluster/node.hpp"

namespace tenet::serve {

using cluster::Partition;

struct Membership {
  Partition partition_of(std::string_view agent) const {
    return cluster::partition_of(agent, partitions);
  }

  cluster::Fabric& fabric;
  cluster::Node& node;  // For the world's thread.
  Partition partitions;
};

}  // namespace tenet::serve
