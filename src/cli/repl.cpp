#include "repl/repl.hpp"

#include "cli/commands.hpp"

namespace tenet::cli {

int repl(const Launch& launch, const std::string& agent) {
  World world = start_world(launch);
  if (world.agents().empty()) world.add_agent(agent.empty() ? "agent" : agent, "");
  return tenet::repl::run(world, agent.empty() ? world.agents().front() : agent);
}

}  // namespace tenet::cli
