// A look at a cluster from outside, for `tenet cluster status`. It does not join.
#pragma once

#include "cluster/fabric.hpp"

namespace tenet::cluster {

// The topic under which a node gives its own figures, as a JSON object.
inline const std::string figures_topic = "figures";

struct Survey {
  struct Node {
    NodeId id;
    std::string name;
    std::string_view state;  // "serving", "outdated" or "stopping".
    std::string trouble;
    std::optional<std::string> figures{};  // None if it did not answer.
  };
  struct Slot {
    NodeId holder;
    Token token = 0;
    std::uint64_t batches_waiting = 0;
  };

  std::string server;
  std::string cluster;
  std::vector<Node> nodes{};
  std::vector<Slot> partitions{};
};

// Throws `Error` if the server is out of reach, or has no such cluster.
Survey survey(const std::string& url);

}  // namespace tenet::cluster
