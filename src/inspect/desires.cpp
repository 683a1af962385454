#include <cmath>

#include "inspect/views.hpp"
#include "mind/declared/state.hpp"
#include "why/sources.hpp"

namespace tenet::inspect {

Value describe_desire(Mind& mind, const Instance& instance) {
  const DesireDeclaration& declared =
      mind.agent.deliberation->catalog->declarations->desires[instance.desire];
  // One that has ended may still be winding up its plan.
  const auto progress = Deliberator(mind).progress_of(instance.goal);
  Value view{{"goal", shown(instance.goal)},
             {"status", progress ? progress->status : "ended"},
             {"reason", progress ? progress->reason : instance.reason},
             {"priority", instance.priority},
             {"at", why::place_of(declared.span)}};
  if (declared.has_utility && std::isfinite(instance.utility)) view["utility"] = instance.utility;
  return view;
}

Value list_desires(Mind& mind, const serve::Request& request) {
  Listing page(request, 100);
  std::vector<const Instance*> live;
  if (mind.agent.deliberation)
    for (const Instance& instance : mind.agent.deliberation->instances.items)
      if (instance.is_alive()) live.push_back(&instance);
  std::ranges::sort(live, {}, &Instance::serial);
  for (const Instance* instance : live) {
    if (page.is_done()) break;
    if (page.search.finds(instance->goal) && page.takes_next())
      page.add(describe_desire(mind, *instance));
  }
  return page.finish(live.size());
}

}  // namespace tenet::inspect
