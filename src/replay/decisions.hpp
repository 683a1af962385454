// What agents decide, in a form that an edit of their program leaves alone unless they behave
// otherwise: no line, step or reason is part of it.
#pragma once

#include <deque>

#include "replay/time_machine.hpp"
#include "world/agent_system.hpp"

namespace tenet::replay {

struct Decision {
  std::string deed;  // In words: "sends tell hello to bob".
  std::string reason{};
  Span place{};
  // Those of one intention come in order. Zero if it belongs to none.
  std::uint64_t intention = 0;
  std::shared_ptr<const Term> plan{};  // The one that it starts, if that is known.
  std::uint64_t action = 0;            // The id that a result or an approval will name.
  Time time = 0;                       // Since the run began.
  Step step = 0;                       // Of the recorded run, at which the round began.
};

// Reads the decisions off a world's effects.
class Clerk {
 public:
  explicit Clerk(AgentSystem& system) : system_(system) {}

  // Takes the effects so far. Those that name no place are from the step at `line`.
  void take(std::uint64_t intention, const Span& line,
            const std::function<void(const Term& agent, Decision)>& visit);
  // Whether the agent has a plan with this trigger, context and body.
  bool has_plan(const Term& name, const Term& text);

  std::function<void(const FileToWrite&)> on_file;

 private:
  std::optional<Decision> read(const Traced& traced);
  std::shared_ptr<const Term> plan_at(const Term& name, const Span& place);

  AgentSystem& system_;
  std::map<std::pair<std::shared_ptr<const SourceFile>, std::uint32_t>, std::shared_ptr<const Term>>
      plans_;
};

// The decisions of one agent in both runs that have no counterpart yet.
struct Unpaired {
  // Pairs off those that come first in their intentions. The order in which intentions take turns
  // follows from how many steps they take, and so does not count.
  void pair_off(const std::function<bool(const Decision&, const Decision&)>& agree);

  std::deque<Decision> recorded;
  std::deque<Decision> edited;
  // From the recorded ids of actions to those in the edited run.
  std::map<std::uint64_t, std::uint64_t> actions;
};

}  // namespace tenet::replay
