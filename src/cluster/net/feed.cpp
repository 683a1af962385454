#include "cluster/net/feed.hpp"

#include <fmt/core.h>

#include "runtime/runtime.hpp"

namespace tenet::cluster::net {
namespace {

constexpr std::chrono::nanoseconds idle_heartbeat = std::chrono::seconds(1);
constexpr std::chrono::milliseconds longest_silence{3500};
constexpr std::chrono::milliseconds between_attempts{250};
// The server removes the consumer of a process that has gone.
constexpr std::chrono::nanoseconds consumer_lifetime = std::chrono::seconds(30);
constexpr std::chrono::nanoseconds redelivery_delay = std::chrono::days(365);
constexpr int max_unacknowledged = 64;

// $JS.ACK.[domain.account.]stream.consumer.count.sequence.delivery.time.left[.more]
std::vector<std::string_view> fields_of_receipt(std::string_view subject) {
  std::vector<std::string_view> fields;
  for (; !subject.empty();
       subject.remove_prefix(std::min(subject.size(), fields.back().size() + 1)))
    fields.push_back(subject.substr(0, subject.find('.')));
  if (fields.size() > 9) fields.erase(fields.begin() + 2, fields.begin() + 4);
  fields.resize(9);
  return fields;
}

}  // namespace

Feed::Feed(Link& link, Settings settings)
    : link_(link), settings_(std::move(settings)), stream_(settings_.stream["name"]) {}

void Feed::tend() {
  const Instant now = connect::now();
  if (generation_ != link_.generation() ||
      (state_ == State::Open && now > heard_ + longest_silence))
    close();
  if (state_ == State::Closed && link_.is_up() && now >= next_attempt_) open();
}

void Feed::close() {
  link_.unsubscribe(inbox_);
  attempt_.reset();
  state_ = State::Closed;
}

void Feed::call(const std::string& operation, const Value& body, Step next, int tolerated) {
  link_.call(operation, body,
             [this, attempt = std::weak_ptr(attempt_), next = std::move(next), tolerated](
                 const Failure& failure, const Value& answer) {
               if (attempt.expired()) return;
               if (!failure || failure.code == tolerated) return next(answer);
               close();
               if (failure.code != Failure::HasOtherConsumer) settings_.on_failure(failure);
             });
}

void Feed::open() {
  state_ = State::Opening;
  attempt_ = std::make_shared<char>();
  generation_ = link_.generation();
  next_attempt_ = connect::now() + between_attempts;
  // One that exists is used as it is, so an operator may change its limits.
  const auto create_if_missing = [this](const Value& info) {
    if (!info.is_null()) return use_stream(info);
    call("STREAM.CREATE." + stream_, settings_.stream,
         [this](const Value& made) { use_stream(made); });
  };
  call("STREAM.INFO." + stream_, {}, create_if_missing, Failure::NoSuchStream);
}

void Feed::use_stream(const Value& info) {
  if (!settings_.accepts(json::member(info, "config"))) return close();
  const Value& state = json::member(info, "state");
  last_at_start_ = json::member(state, "messages") == 0 ? 0 : state.value("last_seq", UINT64_MAX);
  if (!settings_.takes_entries || json::member(state, "consumer_count") == 0)
    return create_consumer();
  call("CONSUMER.NAMES." + stream_, {},
       [this](const Value& listed) { end_other_consumer(json::member(listed, "consumers")); });
}

// A work queue has one at most.
void Feed::end_other_consumer(const Value& listed) {
  if (!listed.is_array() || listed.empty()) return create_consumer();
  call(
      fmt::format("CONSUMER.DELETE.{}.{}", stream_, json::text_of(listed[0])), {},
      [this](const Value& /*deleted*/) { create_consumer(); }, Failure::NoSuchConsumer);
}

void Feed::create_consumer() {
  consumer_ = random_hex(12);
  inbox_ = link_.new_inbox();
  link_.subscribe(inbox_, [this](Packet packet) { receive(std::move(packet)); });
  Value consumer{{"durable_name", consumer_},
                 {"deliver_subject", inbox_},
                 {"deliver_policy", "all"},
                 {"ack_policy", settings_.takes_entries ? "explicit" : "none"},
                 {"idle_heartbeat", idle_heartbeat.count()},
                 {"inactive_threshold", consumer_lifetime.count()},
                 {"mem_storage", true}};
  if (settings_.takes_entries)
    consumer.update(
        {{"ack_wait", redelivery_delay.count()}, {"max_ack_pending", max_unacknowledged}});
  call(fmt::format("CONSUMER.DURABLE.CREATE.{}.{}", stream_, consumer_),
       {{"stream_name", stream_}, {"config", std::move(consumer)}}, [this](const Value& /*made*/) {
         begin();
         if (last_at_start_ == 0) catch_up();
       });
}

// The first entry may overtake the answer.
void Feed::begin() {
  heard_ = connect::now();
  if (std::exchange(state_, State::Open) == State::Open) return;
  delivered_ = 0;
  has_caught_up_ = false;
  settings_.on_start();
}

void Feed::receive(Packet packet) {
  begin();
  if (packet.headers.contains(header::status)) {
    // A heartbeat comes only when there is nothing to deliver.
    return number_in(packet.headers[header::last_delivered]) == delivered_ ? catch_up() : close();
  }
  const std::vector<std::string_view> fields = fields_of_receipt(packet.reply);
  if (number_in(fields[6]) != ++delivered_) return close();
  const std::uint64_t sequence = number_in(fields[5]);
  const std::chrono::nanoseconds stored_at(number_in(fields[7]));
  settings_.on_entry({std::move(packet), sequence, stored_at});
  if (sequence >= last_at_start_) catch_up();
}

// The server's count of the entries that are left would be simpler, but it can stay above zero.
void Feed::catch_up() {
  if (!std::exchange(has_caught_up_, true)) settings_.on_caught_up();
}

}  // namespace tenet::cluster::net
