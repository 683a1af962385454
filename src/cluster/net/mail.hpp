// Mail between partitions: a stream for each, from which an entry goes once it is acknowledged.
#pragma once

#include <deque>

#include "cluster/fabric.hpp"
#include "cluster/net/feed.hpp"

namespace tenet::cluster::net {

// An entry of a stream holds as many batches as were waiting, each after its length.
inline constexpr std::size_t batch_overhead = sizeof(std::uint32_t);

std::string mail_stream_of(const Address& address, Partition partition);

class Dispatch {
 public:
  Dispatch(Link& link, std::function<void(const Failure&)> on_failure)
      : link_(link), on_failure_(std::move(on_failure)) {}

  void publish(Partition to, std::string bytes, std::function<void()> stored);

 private:
  struct Batch {
    std::string bytes;
    std::function<void()> stored;
  };

  void send(Partition to, Duration last_delay);

  Link& link_;
  std::function<void(const Failure&)> on_failure_;
  // Each has one entry on its way, or a later one could be stored after an earlier was refused.
  std::map<Partition, std::deque<Batch>> waiting_;
};

// The mail of one partition, while it is leased here.
class Letterbox {
 public:
  Letterbox(Link& link, Partition partition, Token its_token,
            std::function<void(Delivery)> received, std::function<void(const Failure&)> on_failure);

  static Partition partition_of(const std::string& receipt) { return number_in(receipt); }
  void acknowledge(const std::string& receipt);

  const Token token;
  Feed feed;

 private:
  void unpack(const Feed::Entry& entry);

  Link& link_;
  Partition partition_;
  std::function<void(Delivery)> received_;
  // The batches that are not acknowledged, by the receipt that the server gave for their entry.
  std::map<std::string, std::size_t> open_batches_;
};

}  // namespace tenet::cluster::net
