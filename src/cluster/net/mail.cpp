#include "cluster/net/mail.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tenet::cluster::net {
namespace {

constexpr int max_entries_waiting = 1024;
// A sender keeps its mail until the receiver has committed it, and sends again what is lost.
constexpr std::chrono::nanoseconds entry_lifetime = std::chrono::minutes(1);
constexpr Duration shortest_retry = std::chrono::milliseconds(10);
constexpr Duration longest_retry = std::chrono::milliseconds(250);

std::string mail_subject_of(const Address& address, Partition partition) {
  return fmt::format("{}.mail.{}", address.cluster, partition);
}

void append_batch(std::string& entry, std::string_view batch) {
  for (std::size_t i = 0; i < batch_overhead; ++i)
    entry += static_cast<char>(batch.size() >> 8 * i);
  entry += batch;
}

std::string_view take_batch(std::string_view& entry) {
  std::size_t length = 0;
  for (std::size_t i = 0; i < batch_overhead; ++i)
    length |= std::size_t{static_cast<unsigned char>(entry[i])} << 8 * i;
  const std::string_view batch = entry.substr(batch_overhead, length);
  entry.remove_prefix(batch_overhead + batch.size());
  return batch;
}

}  // namespace

std::string mail_stream_of(const Address& address, Partition partition) {
  return fmt::format("{}_mail_{}", address.cluster, partition);
}

void Dispatch::publish(Partition to, std::string bytes, std::function<void()> stored) {
  const auto [queue, is_first] = waiting_.try_emplace(to);
  queue->second.push_back({std::move(bytes), std::move(stored)});
  // The rest of its commit is probably just behind.
  if (is_first) link_.loop.post([this, to] { send(to, {}); });
}

void Dispatch::send(Partition to, Duration last_delay) {
  Packet packet{mail_subject_of(link_.address, to)};
  std::size_t count = 0;
  for (const Batch& batch : waiting_.at(to)) {
    if (count > 0 && packet.data.size() + batch_overhead + batch.bytes.size() > link_.max_bytes())
      break;
    // One that the server has become too strict for is lost, and so cannot block the rest.
    if (batch_overhead + batch.bytes.size() <= link_.max_bytes())
      append_batch(packet.data, batch.bytes);
    ++count;
  }
  link_.request(std::move(packet), [=, this](const Failure& failure, const Value& /*stored*/) {
    if (failure) {
      // A full stream is how a receiver pushes back, and no fault.
      if (failure.code != Failure::NotStored || !failure.text.starts_with("maximum messages"))
        on_failure_(failure);
      const Duration delay = std::clamp(last_delay * 2, shortest_retry, longest_retry);
      link_.loop.set_alarm(connect::now() + delay, [this, to, delay] { send(to, delay); });
      return;
    }
    std::deque<Batch>& queue = waiting_.at(to);
    for (std::size_t i = 0; i < count; ++i, queue.pop_front())
      if (queue.front().stored) queue.front().stored();
    if (!queue.empty()) return send(to, {});
    waiting_.erase(to);
  });
}

Letterbox::Letterbox(Link& link, Partition partition, Token its_token,
                     std::function<void(Delivery)> received,
                     std::function<void(const Failure&)> on_failure)
    : token(its_token),
      feed(link, {.stream = {{"name", mail_stream_of(link.address, partition)},
                             {"subjects", Value::array({mail_subject_of(link.address, partition)})},
                             {"retention", "workqueue"},
                             {"storage", "memory"},
                             {"max_age", entry_lifetime.count()},
                             {"max_msgs", max_entries_waiting},
                             {"discard", "new"}},
                  .takes_entries = true,
                  .on_start = [this] { open_batches_.clear(); },
                  .on_entry = [this](const Feed::Entry& entry) { unpack(entry); },
                  .on_failure = std::move(on_failure)}),
      link_(link),
      partition_(partition),
      received_(std::move(received)) {}

void Letterbox::unpack(const Feed::Entry& entry) {
  const std::string receipt = fmt::format("{} {}", partition_, entry.packet.reply);
  open_batches_[receipt] = 1;  // So that an entry with no batch goes too.
  for (std::string_view rest = entry.packet.data; rest.size() >= batch_overhead;) {
    ++open_batches_[receipt];
    received_({std::string(take_batch(rest)), receipt});
  }
  acknowledge(receipt);
}

void Letterbox::acknowledge(const std::string& receipt) {
  const auto found = open_batches_.find(receipt);
  if (found == open_batches_.end() || --found->second > 0) return;
  link_.send({receipt.substr(receipt.find(' ') + 1), "+ACK"});
  open_batches_.erase(found);
}

}  // namespace tenet::cluster::net
