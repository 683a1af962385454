#include <cmath>

#include "inspect/views.hpp"
#include "mind/choice/choices.hpp"
#include "why/sources.hpp"

namespace tenet::inspect {
namespace {

constexpr std::size_t max_lessons_shown = 100;

Value list_lessons(const Deliberation& state, const Search& search) {
  Value lessons = Value::array();
  for (const auto& [index, experience] : state.choices->experiences) {
    const DesireDeclaration& declared = state.catalog->declarations->desires[index];
    const std::string desire =
        std::string(declared.head.name()) + "/" + std::to_string(declared.head.arity());
    for (const auto& [key, where, lesson] : experience.lessons(declared.choice.features)) {
      const std::string plan = plan_in_words(key);
      if (lessons.size() == max_lessons_shown) return lessons;
      if (!search.finds(declared.head) && !search.finds(plan) && !search.finds(where)) continue;
      lessons.push_back({{"desire", desire},
                         {"plan", plan},
                         {"where", where},
                         {"record", record_of(lesson)},
                         {"at", why::place_of(declared.span)}});
    }
  }
  return lessons;
}

}  // namespace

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
  Value view = page.finish(live.size());
  if (mind.agent.deliberation && mind.agent.deliberation->choices)
    view["learned"] = list_lessons(*mind.agent.deliberation, page.search);
  return view;
}

}  // namespace tenet::inspect
