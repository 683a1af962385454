#include "inspect/views.hpp"
#include "term/list.hpp"
#include "world/agent_system.hpp"

namespace tenet::inspect {

Value summary_of(std::string_view name, bool is_artifact, const Agent* agent) {
  return {
      {"name", name},
      {"is_artifact", is_artifact},
      {"intentions", agent != nullptr ? agent->intentions.size() - agent->free_handles.size() : 0}};
}

// Only those on the page are brought into memory.
Value list_agents(AgentSystem& system, const serve::Request& request) {
  Listing page(request, agents_per_page);
  for (const bool is_artifact : {false, true}) {
    const Term names = is_artifact ? system.artifact_names() : system.agent_names();
    for (const Term& name : elements(names)) {
      if (page.is_done()) break;
      if (!page.search.finds(name.name()) || !page.takes_next()) continue;
      page.add(summary_of(name.name(), is_artifact, system.find(name)));
    }
  }
  return page.finish(system.size());
}

}  // namespace tenet::inspect
