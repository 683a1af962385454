// What the page shows of a world, in the shapes that web/api.d.ts describes. Nothing here changes
// an agent. Each throws `Refusal` for a request that makes no sense.
#pragma once

#include "inspect/listing.hpp"

namespace tenet {
struct Agent;
class AgentSystem;
class FileSystem;
class Mind;
struct Instance;
}  // namespace tenet

namespace tenet::serve {
struct Api;
}

namespace tenet::inspect {

class History;
using Sources = std::shared_ptr<const FileSystem>;

// agents.cpp
inline constexpr std::size_t agents_per_page = 100;
// `agent` is null if it is not in memory.
Value summary_of(std::string_view name, bool is_artifact, const Agent* agent);
Value list_agents(AgentSystem& system, const serve::Request& request);

// beliefs.cpp
Value list_beliefs(Mind& mind, const serve::Request& request);
// A plain fact keeps no time, so its age comes from the trace.
void add_ages(Value& beliefs, std::string_view agent, History& history);

// desires.cpp
Value list_desires(Mind& mind, const serve::Request& request);
Value describe_desire(Mind& mind, const Instance& instance);

// intentions.cpp
// The intention with the id `stepping` is on the first page.
Value draw_intentions(Mind& mind, const serve::Request& request, std::uint64_t stepping);

// grid.cpp
// The agent's own; or else the environment's; or else that of one of the first few agents.
Value find_grid(AgentSystem& system, const std::string& agent);

// sources.cpp
// The files of its plans and declarations, where to begin reading, and what may be posted to it.
Value profile_of(serve::Api& api, Mind& mind);
// Those files, as they were when it read them.
Sources sources_of(Mind& mind);
// A file of the program, or of a library that is built in.
std::optional<std::string> text_of_source(const Sources& sources, const std::string& path);
Value read_source(const Sources& sources, const serve::Request& request);
// Whether a breakpoint there can be met, as far as this agent's plans tell.
bool may_stop_at(Mind& mind, const std::string& file, std::uint32_t line);

}  // namespace tenet::inspect
