// The adaptive policy: think if that promises more value in a unit of time than going on does.
#include <algorithm>

#include "mind/reconsider/policy.hpp"

namespace tenet::reconsider {

Decision Policy::weigh(const Situation& situation, const Experience& experience) {
  const double thinking_time = experience.thinking_time();
  if (situation.is_urgent) {
    constexpr double negligible = 0.02;
    return experience.chance_to_last(situation.candidate.age, thinking_time) > negligible
               ? Decision{true, Decision::Reason::Urgent}
               : Decision{false, Decision::Reason::Fleeting};
  }

  const double next_choice = situation.chooses_freely ? 0 : thinking_time;
  // Without hope, an agent whose options keep vanishing as it thinks would never try just moving.
  const double luck = experience.luck(situation.candidate.value);

  const auto rate = [&](const Prospect& prospect, double delay, double cost) {
    // Until it has seen its own pace, the only measure of time that it has is an age.
    const double work =
        experience.has_worked() ? experience.time_for(prospect.effort) : situation.current.age;
    // An option has to last until some moment of the last action.
    const double wait = delay + std::max(work - experience.action_time() / 2, 0.0);
    const double value =
        prospect.value * experience.chance_to_last(prospect.age, wait) + luck * work - cost;
    // An extra thought counts twice, because it also holds up the options that wait their turn.
    const double time = 2 * delay + work + next_choice;
    return time > 0 ? value / time : value;
  };
  const double acting = rate(situation.current, 0, 0);
  const double thinking = rate(situation.candidate, thinking_time, experience.thinking_cost());
  return {thinking > acting, Decision::Reason::Weighed, acting, thinking};
}

}  // namespace tenet::reconsider
