#include "why/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace tenet::why {
namespace {

struct Phrase {
  std::string_view kind, to;
  std::string_view change;
  std::string_view state{};  // If it lasts.
};

constexpr std::array phrases{
    Phrase{"belief", "added", "was added"},
    Phrase{"belief", "renewed", "was renewed"},
    Phrase{"belief", "stale", "went stale"},
    Phrase{"belief", "removed", "was removed"},
    Phrase{"desire", "option", "became an option", "has been an option, with no plan running,"},
    Phrase{"desire", "dormant", "became dormant", "has been dormant"},
    Phrase{"desire", "waiting", "began to wait", "has been waiting"},
    Phrase{"desire", "intended", "was adopted", "has been intended"},
    Phrase{"desire", "inhibited", "was inhibited", "has been inhibited"},
    Phrase{"desire", "achieved", "was achieved"},
    Phrase{"desire", "dropped", "was dropped"},
    Phrase{"decision", "think", "was reconsidered"},
    Phrase{"decision", "act", "was not reconsidered"},
    Phrase{"intention", "started", "started", "has been running"},
    Phrase{"intention", "suspended", "was suspended", "has been suspended"},
    Phrase{"intention", "resumed", "was resumed", "has been running"},
    Phrase{"intention", "stopped", "was stopped"},
    Phrase{"action", "requested", "was requested", "has been waiting for its result"},
    Phrase{"action", "approved", "was approved", "has been waiting for its result"},
    Phrase{"action", "denied", "was denied"},
    Phrase{"action", "cancelled", "was cancelled"},
};

// The rest, such as "failed", are verbs as they stand.
Phrase phrase_for(const Entry& entry) {
  const auto* found = std::ranges::find_if(phrases, [&](const Phrase& phrase) {
    return phrase.kind == entry.kind && phrase.to == entry.to;
  });
  return found != phrases.end() ? *found : Phrase{entry.kind, entry.to, entry.to};
}

std::string event_text(const Entry& entry, const Topic* topic) {
  const auto called = [topic](std::string_view subject) {
    return topic != nullptr && topic->subject == subject ? "it" : subject;
  };
  if (entry.kind == "belief" && entry.to == "replaced") {
    if (called(entry.replaces) == "it") return fmt::format("it was replaced by {}", entry.subject);
    return fmt::format("{} replaced {}", called(entry.subject), entry.replaces);
  }
  if (entry.kind == "request")
    return fmt::format("the request for {} was {}", entry.subject, entry.to);
  if (entry.kind == "message")
    return fmt::format("{} {} {} {} {} ({})", entry.agent, entry.to, called(entry.subject),
                       entry.to == "sent" ? "to" : "from", entry.peer, entry.performative);
  const std::string_view change = phrase_for(entry).change;
  if (entry.kind != "intention") return fmt::format("{} {}", called(entry.subject), change);
  if (topic != nullptr && entry.subject.starts_with("-!"))
    return fmt::format("its failure plan {}", change);
  // Refreshes, undo steps and the like have no trigger.
  if (literal_text(entry) == entry.subject) return fmt::format("the {} {}", entry.subject, change);
  // A goal can fail for want of a plan.
  if (entry.to == "failed" && !entry.plans.empty())
    return fmt::format("{} failed", topic != nullptr ? "it" : entry.subject);
  if (topic != nullptr)
    return fmt::format("{} plan {}", entry.to == "started" ? "a" : "the", change);
  return fmt::format("the plan for {} {}", entry.subject, change);
}

// Since when a fact has been held without a break.
const Entry& start_of_belief(const Topic& topic) {
  auto start = topic.entries.end() - 1;
  while (start != topic.entries.begin() && start[-1]->subject == topic.subject &&
         start[-1]->to != "stale" && start[-1]->to != "removed")
    --start;
  return **start;
}

}  // namespace

std::string duration_text(double milliseconds) {
  std::int64_t left = std::llround(milliseconds);
  if (left > 0 && left < 1000) return fmt::format("{}ms", left);
  std::string text;
  for (const auto& [unit, size] : {std::pair("d", 86'400'000), {"h", 3'600'000}, {"min", 60'000}}) {
    if (left >= size) text += fmt::format("{}{} ", left / size, unit);
    left %= size;
  }
  if (left > 0 || text.empty()) text += fmt::format("{}s ", static_cast<double>(left) / 1000);
  text.pop_back();
  return text;
}

std::string what_happened(const Entry& entry, std::string_view agent, const Topic* topic) {
  std::string text = event_text(entry, topic);
  // The reason for a message only repeats its performative and peer.
  if (entry.kind == "message") return text;
  if (!entry.agent.empty() && entry.agent != agent) text += fmt::format(" in {}", entry.agent);
  return entry.reason.empty() ? text : fmt::format("{}: {}", text, entry.reason);
}

std::string headline(const Topic& topic) {
  const Entry& last = topic.outcome();
  const std::string time = duration_text(last.time);
  if (topic.state() == "believed")
    return fmt::format("{} has been believed since {}", topic.subject,
                       duration_text(start_of_belief(topic).time));
  if (topic.state() == "stale")
    return fmt::format("{} has been stale since {}, so it is neither true nor false", topic.subject,
                       time);
  if (topic.kind == Topic::Kind::Belief)
    return fmt::format("{} is no longer believed: it was {} at {}", topic.subject, topic.state(),
                       time);
  if (topic.kind == Topic::Kind::Message)
    return fmt::format("The message {} was {} at {}", topic.subject, last.to, time);

  const std::string name = topic.kind == Topic::Kind::Event
                               ? fmt::format("The plan for {}", last.subject)
                               : fmt::format("The {} {}", name_of(topic.kind), topic.subject);
  if (topic.state() == "failed") return fmt::format("{} failed at {}", name, time);
  const Phrase phrase = phrase_for(last);
  if (phrase.state.empty()) return fmt::format("{} {} at {}", name, phrase.change, time);
  return fmt::format("{} {} since {}", name, phrase.state, time);
}

std::string_view name_of(Topic::Kind kind) {
  constexpr std::array<std::string_view, 5> names{"belief", "goal", "action", "message", "event"};
  return names[static_cast<std::size_t>(kind)];
}

}  // namespace tenet::why
