// The entries of a trace, gathered by what they are about.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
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

// Nothing if a question with this mark is about another kind of thing.
std::optional<Topic::Kind> kind_of(const Entry& entry, std::string_view asked);

// Parsing is what costs, so it is done only for the right name, and once for each text.
class Matcher {
 public:
  explicit Matcher(const Question& question);

  bool operator()(std::string_view text);

 private:
  Term literal_;
  std::string name_;
  boost::unordered_flat_map<std::string_view, bool> known_;
};

// Those that match, with the latest change first, and facts that are no longer held last.
// Without `agent`, those of every agent.
std::vector<Topic> find_topics(const Trace& trace, const Question& question,
                               std::optional<std::string_view> agent);

// A subject without the `+!` or the like of a trigger.
std::string_view literal_text(const Entry& entry);

}  // namespace tenet::why
