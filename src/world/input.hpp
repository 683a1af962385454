// What the outside can give an agent. It is data, so that a run can be recorded and repeated.
#pragma once

#include <functional>
#include <variant>

#include "mind/agent.hpp"

namespace tenet {

class Mind;

namespace input {

// The literals are detached, and have their sources.
struct Believe {
  Term literal;
};

struct Disbelieve {
  Term pattern;
};

struct Achieve {
  Term goal;
};

struct Result {
  ActionResult result;
  // Of a connector's call. It tells the agent that asked from another that has taken its name.
  Time requested_at = never;
};

struct Approval {
  std::uint64_t id = 0;
  bool is_given = false;
  std::string by;  // For the trace.
};

// A desire that somebody wants to hear the end of.
struct Request {
  Term goal;
  std::string id;
};

// Takes a request back. If it has been answered already, the desire is no longer maintained.
struct Cancel {
  Term goal;  // May be none.
  std::string id;
};

// Ends the batch of rounds once the agent is through its query, so that the outside has a turn.
struct Knock {};

// For the REPL, the test harness and a host's own code. A recording ends where there is one.
using Code = std::function<void(Mind&)>;

using Any =
    std::variant<Believe, Disbelieve, Achieve, Result, Approval, Request, Cancel, Knock, Code>;

// Throws `StepError` if the agent refuses it.
void take(Any&& input, Mind& mind);

}  // namespace input
}  // namespace tenet
