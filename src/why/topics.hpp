// The entries of a trace, gathered by what they are about.
#pragma once

#include <optional>

#include "why/question.hpp"
#include "why/trace.hpp"

namespace tenet::why {

// One fact, goal, action, message or event of one agent.
struct Topic {
  enum class Kind : std::uint8_t { Belief, Goal, Action, Message, Event };

  // The entry that gives its state at the end. For a desire that is not its plan's last entry.
  const Entry& outcome() const;
  // As `outcome().to`; but a fact is "believed", "stale", "replaced" or "removed".
  std::string_view state() const;

  Kind kind = Kind::Belief;
  std::string_view agent;  // Empty for a shared belief.
  std::string_view subject;
  std::vector<const Entry*> entries;
};

// Those that match, with the latest change first, and facts that are no longer held last.
// Without `agent`, those of every agent.
std::vector<Topic> find_topics(const Trace& trace, const Question& question,
                               std::optional<std::string_view> agent);

// A subject without the `+!` or the like of a trigger.
std::string_view literal_text(const Entry& entry);

}  // namespace tenet::why
