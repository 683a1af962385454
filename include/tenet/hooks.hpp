// Ways to replace an agent's choices, as a subclass of Jason's `Agent` does.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "tenet/value.hpp"

namespace tenet {

struct PendingEvent {
  std::string kind;  // "+", "-", "+!", "-!", "+?", "-?", "^!" or "^?".
  Literal literal;
};

struct ApplicablePlan {
  Literal label;  // With its annotations, and their variables as the context bound them.
};

struct ReadyIntention {
  std::uint64_t id = 0;
  PendingEvent origin;  // The event that began it.
  Literal plan;         // The label of the plan that it is running.
};

// What is to change in the beliefs. Removals come first, and may hold variables.
struct Revision {
  std::vector<Literal> removed{};
  std::vector<Literal> added{};
};

// Any of these may be left empty. Each is given the agent's name. A `select` is called when there
// are two or more to choose from, in the usual order, and returns a position. They are called in
// the middle of the agent's step, so they may query the world but not change it. One that throws
// is reported, and the usual choice is made.
struct Hooks {
  using Name = const std::string&;

  std::function<std::size_t(Name, std::span<const PendingEvent>)> select_event{};
  std::function<std::size_t(Name, const PendingEvent&, std::span<const ApplicablePlan>)>
      select_plan{};
  std::function<std::size_t(Name, std::span<const ReadyIntention>)> select_intention{};
  // Turns a change that a plan, a message or the host proposes into the one that is made. As in
  // Jason, perception does not pass through it.
  std::function<Revision(Name, Revision)> revise_beliefs{};
};

// A running intention has a rival. Should the agent stop and think, or go on?
struct Dilemma {
  std::string current;    // The goal that it pursues.
  std::string candidate;  // The best of the rivals.
  double current_utility = 0;
  double candidate_utility = 0;
  bool is_outranked = false;  // As things stand, thinking would choose the candidate.
  // Since the intention began, or was last reconsidered.
  std::uint32_t actions = 0;
  bool has_changed = false;
  bool has_lapsed = false;
  bool has_better_option = false;
  // What the `by` goal has taken lately.
  double thinking_ms = 0;
  double thinking_cost = 0;
  bool pays = false;  // What `adaptive` would answer.
};

struct Verdict {
  bool think = false;
  std::string reason{};  // For the trace.
};

}  // namespace tenet
