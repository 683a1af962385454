#pragma once

#include "cluster/fabric.hpp"
#include "durable/digest.hpp"

namespace tenet::cluster {

// Where an agent lives. It is part of the stored format.
inline Partition partition_of(std::string_view agent, Partition partitions) {
  // The digest's high bits hardly depend on the last byte, and its low bits on little else.
  const std::uint64_t mixed = durable::digest(agent) * 0x9E37'79B9'7F4A'7C15;
  return static_cast<Partition>((mixed >> 32) * partitions >> 32);
}

}  // namespace tenet::cluster
