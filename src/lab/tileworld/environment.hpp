// The Tileworld as the environment of an AgentSpeak agent. It uses only `tenet::World`, so it also
// shows how to write a simulated environment.
#pragma once

#include <string>

#include "lab/tileworld/simulation.hpp"

namespace tenet::lab::tileworld {

// Refuses a file that is not a sound agent, and shows its warnings.
void check_agent(const std::string& file);

// One run. With an empty `policy`, the agent keeps its own.
Result host_agent(const Settings& settings, const std::string& file, const std::string& policy,
                  std::uint64_t seed);

}  // namespace tenet::lab::tileworld
