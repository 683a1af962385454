// What agents ask of their host: actions, internal actions and functions.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "tenet/value.hpp"

namespace tenet {

// A step such as `pick(cup)`. Its intention waits for the outcome, and the others run on.
struct Action : Literal {
  std::string agent;
  std::uint64_t id = 0;  // Unique within the agent.
};

struct ActionOutcome {
  bool succeeded = true;
  std::string message{};            // Why it failed.
  std::optional<Literal> result{};  // The action with its variables filled in: "measure(17)".
  std::vector<Literal> yields{};    // The facts that a declared action reports.
  // The agent learns of the outcome this much later, on the world's clock.
  std::chrono::microseconds takes{};
};

// A call of an internal action, such as `geo.distance(home, work, Km)`. To bind a variable, assign
// to its argument.
class Invocation {
 public:
  Invocation(std::string caller, List values);

  // Throws `Error` if there is no such argument.
  Value& operator[](std::size_t position);
  // For an action with several solutions: adds the arguments as they are now as one, and puts back
  // those that it was called with. What the action returns then makes no difference.
  void offer();

  const std::string agent;
  List arguments;

 private:
  friend class Extensions;

  List given_;
  std::vector<List> offered_;
};

}  // namespace tenet
