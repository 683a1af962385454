// One process of a cluster: a world that runs the agents of the partitions that it has leased.
#pragma once

#include "cluster/partition.hpp"
#include "tenet/world.hpp"

namespace tenet {
class Notes;
}

namespace tenet::cluster {

struct NodeSettings {
  // PostgreSQL URLs, in the same order on every node. The first also has what all have in common.
  std::vector<std::string> stores;
  Partition partitions = 64;
  StateOptions state{};  // Its location is not used.
  // If set, it is given what a `Reenactment` needs.
  std::function<void(std::string_view)> record{};
};

// Only the world's thread may use it.
class Node {
 public:
  // For a world that has no store and has loaded nothing. Closing the world hands the partitions
  // over, and the fabric must last until then. Throws `Error`.
  static std::shared_ptr<Node> attach(World& world, Fabric& fabric, const NodeSettings& settings);

  virtual ~Node() = default;

  // Once the world is loaded. Throws `Error` for a program that cannot run on a cluster.
  virtual void join() = 0;
  // Whether its agents take inputs here now.
  virtual bool is_here(Partition partition) const = 0;
  // Before requests are served, so that they find all that another node has answered for.
  virtual void catch_up() = 0;
  // It must be here.
  virtual Notes& notes_of(Partition partition) = 0;
  // Messages that were sent from here, and that their receivers have not committed yet.
  virtual std::uint64_t backlog() const = 0;
  // These two are of the partitions that are here, and bring no agent into memory. The first gives
  // those that have committed an action which has not ended. The second gives at least so many of
  // each program, unless there are fewer.
  virtual std::vector<std::string> agents_with_actions() = 0;
  virtual std::vector<std::string> agents_of_each_program(std::size_t count) = 0;

  std::function<void(Partition)> on_dropped;
};

}  // namespace tenet::cluster
