#include "serve/relayed_events.hpp"

#include <fmt/format.h>

#include <ranges>
#include <set>

#include "serve/api.hpp"
#include "serve/parameters.hpp"

namespace tenet::serve {
namespace {

const std::string events_topic = "events";
constexpr std::chrono::seconds longest_poll{10};
constexpr std::chrono::seconds patience_for_poll{15};
constexpr std::chrono::seconds patience_for_opening{10};

// By the name of the log.
using Positions = std::map<std::string, std::uint64_t>;

Positions positions_in(const std::string& id) {
  Positions positions;
  if (id == "0") return positions;
  for (const auto part : std::views::split(id, '.')) {
    EventLog::Id each = EventLog::read_id(std::string(part.begin(), part.end()));
    positions[std::move(each.run)] = each.seq;
  }
  return positions;
}

}  // namespace

// It asks each node again only when the client has taken all that came before.
class RelayedEvents::Reader : public std::enable_shared_from_this<Reader> {
 public:
  Reader(Api& api, const Request& request, Respond respond)
      : api_(api), respond_(std::move(respond)) {
    if (const std::string* agent = request.parameter("agent")) agent_ = *agent;
    const std::string* id = EventLog::resumed_id(request);
    begins_now_ = id == nullptr;
    if (id != nullptr) positions_ = positions_in(*id);
  }

  bool has_answered() const { return !respond_; }

  void tend() {
    const auto roster = api_.membership->fabric.roster();
    if (respond_) return open(*roster);
    note_leavers();
    if (!text_.empty()) return api_.network.wake_streams();
    for (const cluster::NodeId& node : roster->nodes) ask(node);
  }

 private:
  // The first answer of each node says which log it has, and how far that has got.
  void open(const cluster::Roster& roster) {
    const auto is_heard = [this](const auto& node) { return logs_.contains(node); };
    if (!api_.membership->fabric.is_in_touch() || !std::ranges::all_of(roster.nodes, is_heard)) {
      if (Steady::now() > deadline_) return std::exchange(respond_, {})(moving().response());
      for (const cluster::NodeId& node : roster.nodes)
        if (!is_heard(node)) ask(node);
      return;
    }
    const auto is_known = [this](const std::string& log) {
      return std::ranges::count(logs_ | std::views::values, log) > 0;
    };
    if (!std::ranges::all_of(positions_ | std::views::keys, is_known))
      add_gap("the id is of a node that has left, or of another run");
    const auto take = [self = shared_from_this()] {
      std::string text = std::exchange(self->text_, {});
      if (!text.empty()) self->tend();
      return text;
    };
    std::exchange(respond_, {})({.body = fmt::format("retry: 1000\nid: {}\n\n", id()),
                                 .content_type = "text/event-stream",
                                 .stream = take});
    tend();
  }

  void note_leavers() {
    const auto roster = api_.membership->fabric.roster();
    if (std::erase_if(logs_, [&](const auto& each) { return !roster->has(each.first); }) > 0)
      add_gap("a node has left, and its latest entries may be missing");
  }

  void ask(const cluster::NodeId& node) {
    if (!asked_.insert(node).second) return;
    const Value question{{"after", positions_}, {"agent", agent_}, {"opens", bool(respond_)}};
    api_.membership->fabric.ask(node, events_topic, json::write(question), patience_for_poll,
                                [&network = api_.network, weak = weak_from_this(), node](
                                    std::optional<std::string> reply, bool /*may_have_arrived*/) {
                                  network.post([weak, node, reply = std::move(reply)] {
                                    if (const auto self = weak.lock()) self->take(node, reply);
                                  });
                                });
  }

  // After a failure, the next tick asks again.
  void take(const cluster::NodeId& node, const std::optional<std::string>& reply) {
    asked_.erase(node);
    if (!reply) return;
    const Value answer = Value::parse(*reply);
    const std::string log = logs_[node] = answer["log"];
    if (!answer.contains("events")) {
      positions_.try_emplace(log, begins_now_ ? answer["last"].get<std::uint64_t>() : 0);
      return tend();
    }
    // The gap comes before what its agents have done since, on this node.
    note_leavers();
    if (answer["has_gap"]) add_gap("some entries of a node are no longer kept");
    // A node that joins anew may be asked under both of its ids.
    std::uint64_t& position = positions_[log];
    for (const Value& event : answer["events"]) {
      if (event[0] <= position) continue;
      position = event[0];
      fmt::format_to(std::back_inserter(text_), "id: {}\ndata: {}\n\n", id(),
                     json::text_of(event[1]));
    }
    position = std::max(position, answer["last"].get<std::uint64_t>());
    tend();
  }

  void add_gap(std::string_view reason) {
    text_ += fmt::format("event: gap\nid: {}\ndata: {{\"reason\":\"{}\"}}\n\n", id(), reason);
  }

  std::string id() const {
    std::string text;
    for (const auto& [node, log] : logs_)
      if (const auto found = positions_.find(log); found != positions_.end())
        text += fmt::format("{}{}-{}", text.empty() ? "" : ".", log, found->second);
    return text.empty() ? "0" : text;
  }

  Api& api_;
  Respond respond_;  // Until it has opened.
  Steady::time_point deadline_ = Steady::now() + patience_for_opening;
  Value agent_;
  bool begins_now_;
  Positions positions_;
  std::map<cluster::NodeId, std::string> logs_;
  std::set<cluster::NodeId> asked_;
  std::string text_;
};

RelayedEvents::RelayedEvents(Api& api) : api_(api) {
  api.membership->fabric.answer(
      events_topic, [this](std::string question, cluster::Fabric::Answer answer) {
        api_.network.post([this, question = std::move(question), answer = std::move(answer)] {
          take_poll(Value::parse(question, nullptr, false), answer);
        });
      });
}

void RelayedEvents::open_stream(const Request& request, const Respond& respond) {
  const auto reader = std::make_shared<Reader>(api_, request, respond);
  opening_.push_back(reader);
  readers_.push_back(reader);
  reader->tend();
}

void RelayedEvents::take_poll(const Value& question, cluster::Fabric::Answer answer) {
  const EventLog& log = api_.events;
  if (json::member(question, "opens") != false)
    return answer(json::write({{"log", log.run()}, {"last", log.last()}}));
  Poll poll{.deadline = Steady::now() + longest_poll, .answer = std::move(answer)};
  if (const Value& after = json::member(json::member(question, "after"), log.run());
      after.is_number_unsigned())
    poll.position.seq = after;
  if (const Value& agent = json::member(question, "agent"); agent.is_string())
    poll.position.agent = agent.get<std::string>();
  if (!try_to_answer(poll)) polls_.push_back(std::move(poll));
}

bool RelayedEvents::try_to_answer(Poll& poll) const {
  const EventLog::Slice slice = api_.events.read(poll.position);
  if (slice.events.empty() && !slice.gap && Steady::now() < poll.deadline) return false;
  Value events = Value::array();
  for (const auto& event : slice.events) events.push_back({event->seq, event->line()});
  poll.answer(json::write({{"log", api_.events.run()},
                           {"last", poll.position.seq},
                           {"has_gap", slice.gap.has_value()},
                           {"events", std::move(events)}}));
  return true;
}

void RelayedEvents::wake() {
  if (is_woken_.exchange(true)) return;
  api_.network.post([this] {
    is_woken_ = false;
    polls_.remove_if([this](Poll& poll) { return try_to_answer(poll); });
  });
}

void RelayedEvents::tick() {
  if (!polls_.empty()) wake();
  std::erase_if(opening_, [](const auto& reader) { return reader->has_answered(); });
  std::erase_if(readers_, [](const auto& reader) { return reader.expired(); });
  for (const auto& each : readers_)
    if (const auto reader = each.lock()) reader->tend();
}

}  // namespace tenet::serve
