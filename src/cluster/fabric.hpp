// What joins a node to the others: leases on partitions, mail between partitions, and questions
// between nodes. It carries bytes, and knows nothing of agents or stores.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace tenet::cluster {

using Partition = std::uint32_t;
// Greater for each later lease of a partition, and below 2^63.
using Token = std::uint64_t;
// Letters and digits. A node gets a new one each time that it joins.
using NodeId = std::string;

struct FabricSettings {
  std::string url;
  std::string node{};  // For people. If empty, the host's name and the process id.
  Partition partitions = 64;
};

// The cluster as this node last saw it.
struct Roster {
  bool has(const NodeId& node) const { return std::ranges::binary_search(nodes, node); }
  bool operator==(const Roster&) const = default;

  NodeId self;
  std::vector<NodeId> nodes{};    // In order.
  std::vector<NodeId> holders{};  // Of each partition; empty while it has none.
};

// A batch of mail for a partition that is leased here.
struct Delivery {
  std::string bytes;
  std::string receipt;  // For `acknowledge`.
};

// Any thread may call it, and no call waits for the network. It calls back on threads of its own,
// which must not be kept waiting.
class Fabric {
 public:
  // The node's side. Calls for one partition never overlap, and come in this order: `gained`, any
  // number of `received`, perhaps `hand_over`, and `lost` unless the node has released it.
  class Member {
   public:
    virtual ~Member() = default;

    virtual void gained(Partition partition, Token token) = 0;
    // In the order of publishing, from the oldest batch that is not acknowledged. It may go back to
    // that one at any time, so batches repeat, but it never skips.
    virtual void received(Delivery delivery) = 0;
    // Another node should have it: commit, let go of it, and call `release`.
    virtual void hand_over(Partition partition, Token token) = 0;
    // Another node may have it already.
    virtual void lost(Partition partition, Token token) = 0;
    // For the operator: the server is out of reach, or is back.
    virtual void warn(std::string message) = 0;
    // The cluster is at work on another store, so this node will get no partition.
    virtual void turned_away() = 0;
  };

  using Answer = std::function<void(std::string)>;
  using Answerer = std::function<void(std::string question, Answer answer)>;
  // Nothing, if nobody was there or the answer did not come in time.
  using Answered = std::function<void(std::optional<std::string>, bool may_have_arrived)>;
  using Listener = std::function<void(std::string)>;

  // It leaves without waiting for any `release`, and calls nobody afterwards.
  virtual ~Fabric() = default;

  // Takes a share of the partitions, with the nodes that name the same store. `answer` and `listen`
  // come before it.
  virtual void join(Member& member, const std::string& store) = 0;
  // Takes no more partitions, and asks for each to be handed over.
  virtual void retire() = 0;
  // Also for a lease that the store has refused. If the share allows, it comes back with a greater
  // token.
  virtual void release(Partition partition, Token token) = 0;
  // In place of `release`, for a partition that this node's program is too old for. It then keeps
  // what it has and takes no more, until `resume`.
  virtual void decline(Partition partition, Token token) = 0;
  virtual void resume() = 0;
  // False once the lease could have run out, by this node's clock. Ask before an effect leaves. It
  // is true again if the lease is renewed before another node takes it.
  virtual bool holds(Partition partition, Token token) const = 0;
  // Whether this node is a member whose leases are being renewed.
  virtual bool is_in_touch() const = 0;
  virtual std::shared_ptr<const Roster> roster() const = 0;
  // What keeps this node's agents waiting, for `tenet cluster status`. Empty once it is over.
  virtual void report(std::string trouble) = 0;

  // Tries until the server has it in memory, and then calls `stored`. The server loses it if it
  // restarts, and after a minute. Batches for one partition are stored in the order of the calls,
  // perhaps more than once. While that partition has too much mail waiting, none is stored.
  virtual void publish(Partition to, std::string bytes, std::function<void()> stored) = 0;
  // The server forgets the batch. Only so many are delivered before one is acknowledged.
  virtual void acknowledge(const std::string& receipt) = 0;
  virtual std::size_t max_batch_bytes() const = 0;

  // Questions and news are not stored, and are sent once. A topic is a word in lower case.
  virtual void answer(const std::string& topic, Answerer answerer) = 0;
  virtual void ask(const NodeId& node, const std::string& topic, std::string question,
                   std::chrono::milliseconds patience, Answered answered) = 0;
  virtual void listen(const std::string& topic, Listener listener) = 0;
  // To every other node that is in reach.
  virtual void announce(const std::string& topic, std::string news) = 0;
};

// On NATS. It waits for a server that is down, and says so through `warn`. Throws `Error` for wrong
// settings or credentials, and for a cluster that has another number of partitions. It leaves
// nothing on the server before `join`.
std::unique_ptr<Fabric> open_fabric(const FabricSettings& settings,
                                    const std::function<void(std::string)>& warn);

}  // namespace tenet::cluster
