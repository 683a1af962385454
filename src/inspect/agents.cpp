#include "inspect/views.hpp"
#include "term/list.hpp"
#include "world/agent_system.hpp"

namespace tenet::inspect {

// Only those on the page are brought into memory.
Value list_agents(AgentSystem& system, const serve::Request& request) {
  Listing page(request, 100);
  for (const bool is_artifact : {false, true}) {
    const Term names = is_artifact ? system.artifact_names() : system.agent_names();
    for (const Term& name : elements(names)) {
      if (page.is_done()) break;
      if (!page.search.finds(name.name()) || !page.takes_next()) continue;
      const Agent& agent = *system.find(name);
      page.add({{"name", name.name()},
                {"is_artifact", is_artifact},
                {"intentions", agent.intentions.size() - agent.free_handles.size()}});
    }
  }
  return page.finish(system.size());
}

}  // namespace tenet::inspect
