// From a service's answer to an action's `out` arguments and the facts that it yields.
#pragma once

#include "connect/connector.hpp"

namespace tenet::connect {

struct Outcome {
  Term action;
  Term yields = Term::nil();
};

// Throws `json::Misfit`.
Outcome read_outcome(const Call& call, const Answer& answer);

// The arguments of the yielded belief that the reply has to fill.
std::vector<Parameter> blanks_of(const Errand& errand);

// An object with the arguments at these positions.
json::Value arguments_of(const Call& call, const std::vector<std::size_t>& positions);

}  // namespace tenet::connect
