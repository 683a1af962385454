// The key-value bucket that says which nodes there are and what they lease, and this process's
// copy of it. Every write names the revision that it replaces, so a stale copy does no harm.
#pragma once

#include <array>

#include "cluster/fabric.hpp"
#include "cluster/net/feed.hpp"

namespace tenet::cluster::net {

class Register {
 public:
  // What a node wants: its share, what it has already, or nothing.
  enum class Appetite : std::uint8_t { Share, Keep, Retire };
  static constexpr std::array<std::string_view, 3> appetites{"serving", "outdated", "stopping"};

  // A node's time in the cluster, under the key node.ID. Once it has ended it never comes back, and
  // its leases are free.
  struct Session {
    std::uint64_t revision = 0;  // Zero while only a lease has named it.
    bool has_ended = false;
    std::string name{};
    std::string store{};
    Appetite appetite = Appetite::Share;
    std::string trouble{};
    Instant sent{};  // By the clock of its own node, to which alone it means anything.
    Instant seen{};
  };
  // Under the key partition.NUMBER.
  struct Lease {
    std::uint64_t revision = 0;
    NodeId holder{};
    Token token = 0;  // It stays when the lease is given back.
  };
  using Written = std::function<void(const Failure&)>;

  static std::string stream_of(const Address& address);
  // Zero unless this is the configuration of such a bucket.
  static Partition partitions_in(const Value& stream);

  Register(Link& link, Partition partitions);

  void write(const NodeId& id, const Session& session, Written written);
  void write(Partition partition, const Lease& lease, Written written);
  // Removes what is left of a session that has ended.
  void forget(const NodeId& id);
  // Empty if the lease is free.
  const NodeId& holder_of(Partition partition) const;
  connect::Loop& loop() const { return link_.loop; }

  std::map<NodeId, Session> sessions;
  std::vector<Lease> leases;
  bool is_whole = false;  // The copy has all that the bucket had when reading last began.
  std::chrono::nanoseconds server_time{};  // Of the latest write.

  std::function<void()> on_whole = [] {};
  std::function<void(const NodeId&)> on_session = [](const NodeId&) {};
  std::function<void(Partition)> on_lease = [](Partition) {};
  std::function<void(Partition)> on_other_count = [](Partition) {};
  std::function<void(const Failure&)> on_failure = [](const Failure&) {};
  Feed feed;

 private:
  Feed::Settings feed_settings(const Address& address, Partition partitions);
  void put(const std::string& key, std::uint64_t revision, const Value& value, Written written);
  void take(const Feed::Entry& entry);

  Link& link_;
  std::string prefix_;
};

}  // namespace tenet::cluster::net
