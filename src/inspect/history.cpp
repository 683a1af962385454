#include "inspect/history.hpp"

#include <fmt/format.h>

#include <numeric>
#include <ostream>
#include <ranges>
#include <set>

#include "serve/parameters.hpp"
#include "why/writer.hpp"
#include "world/agent_system.hpp"

namespace tenet::inspect {
namespace {

using replay::Entry;
using replay::Step;
using Held = std::shared_ptr<const Entry>;

constexpr Step stretch_steps = 160'000;
constexpr Step steps_ahead = stretch_steps / 4;
constexpr std::size_t max_entries = 200'000;
constexpr std::size_t max_listed = 2000;
constexpr std::size_t max_text_bytes = 4000;
// Past this, `why` leaves out the agents that were not asked about, and with them a message's
// cause.
constexpr std::size_t max_entries_of_others = 30'000;

Step minus(Step step, Step amount) { return step - std::min(step, amount); }

std::string_view detail_of(const Transition& transition, std::string_view name) {
  for (const auto& [each, value] : transition.details)
    if (each == name) return value;
  return {};
}

// `kinds` is a list with commas. In it "sent" stands for the messages to and from the agent.
class EntryFilter {
 public:
  explicit EntryFilter(const serve::Request& request)
      : agent_(serve::text_in(request, "agent")), search_(request) {
    const std::string kinds = serve::text_in(request, "kinds");
    for (const auto kind : std::views::split(kinds, ',')) kinds_.emplace(kind.begin(), kind.end());
  }

  bool operator()(const Transition& entry) const {
    return is_asked_for(entry) && (search_.finds(entry.subject) || search_.finds(entry.reason));
  }

 private:
  bool is_asked_for(const Transition& entry) const {
    const bool is_own = agent_.empty() || entry.agent.empty() || entry.agent == agent_;
    if (entry.to != "sent" || !kinds_.contains("sent"))
      return is_own && kinds_.contains(entry.kind);
    const std::string_view peer = detail_of(entry, "peer");
    return is_own || peer == agent_ || peer == "all";
  }

  std::string agent_;
  Search search_;
  std::set<std::string, std::less<>> kinds_;
};

Value view_of(const Entry& entry) {
  const Transition& change = entry.transition;
  Value view{{"step", entry.step},
             {"time", change.time},
             {"agent", change.agent},
             {"kind", change.kind},
             {"to", change.to},
             {"subject", json::excerpt(change.subject, max_text_bytes)},
             {"reason", json::excerpt(change.reason, max_text_bytes)}};
  if (change.line != 0) view["at"] = fmt::format("{}:{}", change.file, change.line);
  for (const char* name : {"intention", "performative", "peer"})
    if (const std::string_view value = detail_of(change, name); !value.empty()) view[name] = value;
  return view;
}

void add_steps(Value& notes, const std::vector<Held>& entries) {
  for (Value& note : notes) {
    add_steps(note["notes"], entries);
    if (!note.contains("entry")) continue;
    const auto seq = note["entry"]["seq"].get<std::uint64_t>();
    const auto found = std::ranges::lower_bound(
        entries, seq, {}, [](const Held& entry) { return entry->transition.seq; });
    if (found != entries.end() && (*found)->transition.seq == seq)
      note["entry"]["step"] = (*found)->step;
  }
}

}  // namespace

Value list_latest(const serve::Events& events, const serve::Request& request) {
  const EntryFilter is_wanted(request);
  const std::size_t limit = std::min(serve::count_in(request, "limit"), max_listed);
  Value::array_t listed;
  for (const auto& event : events | std::views::reverse)
    if (listed.size() < limit && event->transition() && is_wanted(*event->transition()))
      listed.push_back(view_of(Entry{0, *event->transition()}));
  std::ranges::reverse(listed);
  return {{"entries", std::move(listed)}, {"is_whole", false}};
}

void History::cover_position(bool needs_causes) {
  const Step position = machine_.position();
  const bool has_past = passes_ > 0 && position >= serves_from_;
  const bool has_news = present_ && *present_ != present() && position + steps_ahead > to_;
  if (has_past && position <= serves_to_ && !has_news && (passes_ == 1 || !needs_causes)) return;

  const Step to = std::min(machine_.last(), std::max(position + steps_ahead, stretch_steps));
  const Step from = std::max(machine_.first(), minus(to, stretch_steps));
  if (has_past && !needs_causes && from < to_ && to_ <= to) {
    while (!entries_.empty() && entries_.back()->step >= to_) entries_.pop_back();
    while (!entries_.empty() && entries_.front()->step < from) entries_.pop_front();
    from_ = std::max(from_, from);
    append(to_, to);
  } else {
    entries_.clear();
    passes_ = 0;
    from_ = from;
    append(from, to);
  }
  // Half of each side will do, so that stepping does not make it again each time.
  serves_from_ = from_ <= machine_.first() ? 0 : std::min(position, std::midpoint(from_, position));
  present_ = to_ == machine_.last() ? std::optional(present()) : std::nullopt;
  serves_to_ = present_ ? to_ : std::midpoint(position, to_);
}

void History::append(Step from, Step to) {
  const std::size_t passes = std::exchange(passes_, 0);  // Should it throw, nothing is relied on.
  const Step position = machine_.position();
  to_ = to;
  machine_.entries(from, to, [&](const Entry& entry) {
    if (entries_.size() == max_entries) {
      if (entry.step > position) {
        to_ = entry.step - 1;
        return false;
      }
      from_ = entries_.front()->step + 1;
      entries_.pop_front();
    }
    entries_.push_back(std::make_shared<const Entry>(entry));
    return true;
  });
  passes_ = passes + 1;
}

History::Moment History::present() const { return {machine_.last(), live_.entries()}; }

History::Entries::const_iterator History::end_of_past() const {
  return std::ranges::upper_bound(entries_, machine_.position(), {}, &Entry::step);
}

std::ranges::subrange<History::Entries::const_iterator> History::past() {
  cover_position(false);
  return {entries_.cbegin(), end_of_past()};
}

Value History::list(const serve::Request& request) {
  const EntryFilter is_wanted(request);
  const std::size_t limit = std::min(serve::count_in(request, "limit"), max_listed);
  cover_position(false);
  std::vector<const Entry*> found;
  for (const Held& entry : entries_)
    if (is_wanted(entry->transition)) found.push_back(entry.get());

  const std::size_t happened =
      std::ranges::upper_bound(found, machine_.position(), {}, &Entry::step) - found.begin();
  const std::size_t end = std::min(found.size(), std::max(happened + limit / 4, limit));
  Value listed = Value::array();
  for (std::size_t i = minus(end, limit); i < end; ++i) listed.push_back(view_of(*found[i]));
  const bool is_whole = found.size() <= limit && from_ == 0 && to_ == machine_.last();
  return {{"entries", std::move(listed)}, {"is_whole", is_whole}};
}

serve::Result History::explain(serve::Api& api, const serve::Inquiry& inquiry) {
  cover_position(true);
  const auto told = std::make_shared<std::vector<Held>>();
  const std::ranges::subrange happened(entries_.cbegin(), end_of_past());
  bool has_birth = false;  // It has none if it came from a store.
  for (const Held& entry : happened) {
    const Transition& change = entry->transition;
    const bool is_own = change.agent == inquiry.agent;
    has_birth = has_birth || (is_own && change.kind == "agent");
    const bool is_told =
        is_own || happened.size() <= max_entries_of_others || !detail_of(change, "shared").empty();
    if (is_told && change.seq != 0) told->push_back(entry);
  }
  const bool is_whole = from_ == 0 && has_birth;
  const auto write = [told, is_whole](std::ostream& lines) {
    for (const Held& entry : *told) lines << why::to_line(entry->transition) << '\n';
    return is_whole;
  };
  serve::Result result =
      serve::explain(api, inquiry, machine_.view(), {write, is_whole, machine_.sources()});
  result.aside = [told, answer = std::move(result.aside)] {
    Value value = answer();
    add_steps(value["answers"], *told);
    return value;
  };
  return result;
}

}  // namespace tenet::inspect
