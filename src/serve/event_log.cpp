#include "serve/event_log.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "why/writer.hpp"

namespace tenet::serve {
namespace {

constexpr std::size_t max_events = 100'000;
constexpr std::size_t max_log_bytes = std::size_t{64} << 20;
constexpr std::size_t bytes_per_write = std::size_t{128} << 10;
constexpr std::size_t bytes_of_fields = 150;

bool concerns(const Event& event, std::string_view agent) {
  return event.agent == agent || event.agent.empty();
}

}  // namespace

Event::Event(Transition transition)
    : seq(transition.seq),
      agent(transition.agent),
      bytes(bytes_of_fields + transition.subject.size() + transition.reason.size()) {
  for (const auto& [name, value] : transition.details) bytes += value.size();
  transition_ = std::move(transition);
}

Event::Event(std::uint64_t number, std::string owner, std::string json)
    : seq(number), agent(std::move(owner)), bytes(json.size()), line_(std::move(json)) {}

const std::string& Event::line() const {
  if (transition_) std::call_once(is_written_, [this] { line_ = why::to_line(*transition_); });
  return line_;
}

void EventLog::begin(const std::string& run, std::uint64_t last_lost) {
  run_ = run;
  last_lost_ = std::max(last_lost_, last_lost);
  last_ = std::max(last_, last_lost);
}

bool EventLog::stage(std::shared_ptr<const Event> event) {
  staged_.push_back(std::move(event));
  return staged_.size() == 1;
}

bool EventLog::publish() {
  if (staged_.empty()) return false;
  const std::scoped_lock lock(mutex_);
  last_ = staged_.back()->seq;
  for (auto& event : std::exchange(staged_, {})) {
    bytes_ += event->bytes;
    events_.push_back(std::move(event));
  }
  for (; events_.size() > max_events || bytes_ > max_log_bytes; events_.pop_front()) {
    bytes_ -= events_.front()->bytes;
    last_lost_ = events_.front()->seq;
  }
  return true;
}

Events EventLog::of_agent(std::string_view agent) const {
  const std::scoped_lock lock(mutex_);
  Events found;
  for (const auto& event : events_)
    if (concerns(*event, agent)) found.push_back(event);
  return found;
}

bool EventLog::is_whole() const {
  const std::scoped_lock lock(mutex_);
  return last_lost_ == 0;
}

std::uint64_t EventLog::last() const {
  const std::scoped_lock lock(mutex_);
  return last_;
}

const std::string* EventLog::resumed_id(const Request& request) {
  const std::string* id = request.header("last-event-id");
  return id == nullptr || id->empty() ? request.parameter("after") : id;
}

// An id names the run too, since a server without a store numbers its entries anew.
EventLog::Id EventLog::read_id(const std::string& text) {
  const std::size_t start = text.rfind('-') + 1;
  Id id{text.substr(0, start > 0 ? start - 1 : 0)};
  const char* const end = text.data() + text.size();
  const auto parsed = std::from_chars(text.data() + start, end, id.seq);
  if (parsed.ec != std::errc() || parsed.ptr != end)
    throw Refusal(400, "bad_request", "resume with the id of an event, or with 0 for the oldest");
  return id;
}

EventLog::Position EventLog::position_of(const Request& request) const {
  Position position{last()};
  if (const std::string* agent = request.parameter("agent")) position.agent = *agent;
  const std::string* text = resumed_id(request);
  if (text == nullptr) return position;
  const Id id = read_id(*text);
  position.is_of_other_run = id.seq > position.seq || (!id.run.empty() && id.run != run_);
  position.seq = position.is_of_other_run ? 0 : id.seq;
  return position;
}

Response EventLog::open_stream(const Request& request) const {
  Position position = position_of(request);
  // With this id, a reader that loses the connection before its first event misses none.
  std::string opening = position.is_of_other_run
                            ? "retry: 1000\n\n"
                            : fmt::format("retry: 1000\nid: {}-{}\n\n", run_, position.seq);
  return {
      .body = std::move(opening),
      .content_type = "text/event-stream",
      .stream = [this, position = std::move(position)]() mutable { return read_text(position); }};
}

EventLog::Slice EventLog::read(Position& position) const {
  const std::scoped_lock lock(mutex_);
  Slice slice;
  if (std::exchange(position.is_of_other_run, false) || position.seq < last_lost_)
    slice.gap = position.seq = last_lost_;
  auto next = std::ranges::upper_bound(events_, position.seq, {}, &Event::seq);
  for (std::size_t bytes = 0; next != events_.end() && bytes < bytes_per_write; ++next) {
    position.seq = (*next)->seq;
    if (position.agent && !concerns(**next, *position.agent)) continue;
    bytes += slice.events.emplace_back(*next)->bytes;
  }
  return slice;
}

std::string EventLog::read_text(Position& position) const {
  const std::string_view reason = position.is_of_other_run
                                      ? "the id is of another run"
                                      : "the entries up to this id are no longer kept";
  const Slice slice = read(position);
  std::string text;
  if (slice.gap)
    text = fmt::format("event: gap\nid: {}-{}\ndata: {{\"reason\":\"{}\"}}\n\n", run_, *slice.gap,
                       reason);
  for (const auto& event : slice.events)
    fmt::format_to(std::back_inserter(text), "id: {}-{}\ndata: {}\n\n", run_, event->seq,
                   event->line());
  return text;
}

}  // namespace tenet::serve
