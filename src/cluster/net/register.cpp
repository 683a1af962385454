#include "cluster/net/register.hpp"

#include <fmt/core.h>

namespace tenet::cluster::net {
namespace {

constexpr std::string_view bucket_purpose = "Tenet's leases. Partitions: ";
constexpr std::string_view session_key = "node.";
constexpr std::string_view lease_key = "partition.";

std::string bucket_prefix(const Address& address) {
  return fmt::format("$KV.{}_leases.", address.cluster);
}

std::uint64_t whole_at(const Value& object, std::string_view name) {
  const Value& found = json::member(object, name);
  return found.is_number_unsigned() ? found.get<std::uint64_t>() : 0;
}

std::string text_at(const Value& object, std::string_view name) {
  return std::string(json::text_of(json::member(object, name)));
}

Register::Appetite appetite_named(std::string_view name) {
  const auto& all = Register::appetites;
  return static_cast<Register::Appetite>(std::ranges::find(all.begin(), all.end() - 1, name) -
                                         all.begin());
}

}  // namespace

std::string Register::stream_of(const Address& address) {
  return fmt::format("KV_{}_leases", address.cluster);
}

Partition Register::partitions_in(const Value& stream) {
  const std::string purpose = text_at(stream, "description");
  return purpose.starts_with(bucket_purpose) ? number_in(purpose.substr(bucket_purpose.size())) : 0;
}

Register::Register(Link& link, Partition partitions)
    : leases(partitions),
      feed(link, feed_settings(link.address, partitions)),
      link_(link),
      prefix_(bucket_prefix(link.address)) {}

// The bucket has no time to live: the server tells no reader when a key expires, and may be late.
Feed::Settings Register::feed_settings(const Address& address, Partition partitions) {
  return {.stream = {{"name", stream_of(address)},
                     {"description", fmt::format("{}{}", bucket_purpose, partitions)},
                     {"subjects", Value::array({bucket_prefix(address) + ">"})},
                     {"max_msgs_per_subject", 1},
                     {"discard", "new"},
                     {"storage", "file"},
                     {"allow_rollup_hdrs", true},
                     {"deny_delete", true}},
          .accepts =
              [this, partitions](const Value& stream) {
                if (partitions_in(stream) != partitions) on_other_count(partitions_in(stream));
                return partitions_in(stream) == partitions;
              },
          .on_start =
              [this] {
                is_whole = false;
                sessions.clear();
                leases.assign(leases.size(), {});
              },
          .on_caught_up =
              [this] {
                is_whole = true;
                on_whole();
              },
          .on_entry = [this](const Feed::Entry& entry) { take(entry); },
          .on_failure = [this](const Failure& failure) { on_failure(failure); }};
}

void Register::take(const Feed::Entry& entry) {
  server_time = std::max(server_time, entry.stored_at);
  const std::string key = entry.packet.subject.substr(prefix_.size());
  const Value value = Value::parse(entry.packet.data, nullptr, false);
  if (key.starts_with(session_key)) {
    const NodeId id = key.substr(session_key.size());
    sessions[id] = {.revision = entry.sequence,
                    .has_ended = entry.packet.headers.contains(header::operation),
                    .name = text_at(value, "name"),
                    .store = text_at(value, "store"),
                    .appetite = appetite_named(text_at(value, "state")),
                    .trouble = text_at(value, "trouble"),
                    .sent = Instant(Duration(whole_at(value, "sent"))),
                    .seen = connect::now()};
    if (is_whole) on_session(id);
  } else if (key.starts_with(lease_key)) {
    const std::uint64_t partition = number_in(key.substr(lease_key.size()));
    if (partition >= leases.size()) return;
    const Lease& lease =
        leases[partition] = {entry.sequence, text_at(value, "holder"), whole_at(value, "token")};
    // A holder that is not known may only have been passed over, so it too has to be ended first.
    if (!lease.holder.empty()) sessions.try_emplace(lease.holder, Session{.seen = connect::now()});
    if (is_whole) on_lease(partition);
  }
}

const NodeId& Register::holder_of(Partition partition) const {
  static const NodeId nobody;
  const auto found = sessions.find(leases[partition].holder);
  return found == sessions.end() || found->second.has_ended ? nobody : found->first;
}

// Null deletes it.
void Register::put(const std::string& key, std::uint64_t revision, const Value& value,
                   Written written) {
  Packet packet{prefix_ + key, value.is_null() ? "" : json::write(value)};
  packet.headers.emplace(header::expected_revision, std::to_string(revision));
  if (value.is_null()) packet.headers.emplace(header::operation, "DEL");
  link_.request(std::move(packet),
                [written = std::move(written)](const Failure& failure, const Value& /*stored*/) {
                  written(failure);
                });
}

void Register::write(const NodeId& id, const Session& session, Written written) {
  put(fmt::format("{}{}", session_key, id), session.revision,
      session.has_ended ? Value()
                        : Value{{"name", session.name},
                                {"store", session.store},
                                {"state", appetites.at(static_cast<std::size_t>(session.appetite))},
                                {"trouble", session.trouble},
                                {"sent", session.sent.time_since_epoch().count()}},
      std::move(written));
}

void Register::write(Partition partition, const Lease& lease, Written written) {
  put(fmt::format("{}{}", lease_key, partition), lease.revision,
      {{"holder", lease.holder}, {"token", lease.token}}, std::move(written));
}

void Register::forget(const NodeId& id) {
  link_.call("STREAM.PURGE." + stream_of(link_.address),
             {{"filter", fmt::format("{}{}{}", prefix_, session_key, id)}},
             [](const Failure& /*another node will*/, const Value& /*purged*/) {});
  sessions.erase(id);
}

}  // namespace tenet::cluster::net
