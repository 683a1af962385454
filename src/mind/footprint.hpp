#pragma once

#include "mind/agent.hpp"

namespace tenet {

// The bytes that the agent's state takes, counting a shared term once.
std::size_t footprint(const Agent& agent);
// Parts of that: one table, the stacks of all intentions, and the terms that no table holds.
std::size_t footprint(const BeliefTable& table);
std::size_t stack_footprint(const Agent& agent);
std::size_t terms_in_use(const Agent& agent);

}  // namespace tenet
