// The adaptive policy: think if that promises more value in a unit of time than going on does.
//
// The constants are the same in every world. bench/reconsideration measures the effect of a change.
#include <algorithm>
#include <cmath>

#include "mind/reconsider/policy.hpp"

namespace tenet::reconsider {
namespace {

// Time spent on an extra thought counts more than once, because it also holds up the options that
// wait their turn. It counts most if both options would keep, when all it buys is another order.
constexpr double least_weight_of_thinking = 2;
constexpr double most_weight_of_thinking = 5;
constexpr double negligible_chance = 0.02;

}  // namespace

Decision Policy::weigh(const Situation& situation, const Experience& experience) {
  const Prospect& current = situation.current;
  const Prospect& candidate = situation.candidate;
  const double thinking_time = experience.thinking_time();
  if (situation.is_urgent) {
    return experience.chance_to_last(candidate.age, thinking_time) > negligible_chance
               ? Decision{true, Decision::Reason::Urgent}
               : Decision{false, Decision::Reason::Fleeting};
  }

  // Until it has seen its own pace, the only measure of time that it has is an age.
  const auto work_for = [&](const Prospect& prospect) {
    return experience.has_worked() ? experience.time_for(prospect.effort) : current.age;
  };
  // An option has to last until some moment of the last action.
  const auto chance = [&](const Prospect& prospect, double delay) {
    return experience.chance_to_last(
        prospect.age, delay + std::max(work_for(prospect) - experience.action_time() / 2, 0.0));
  };
  const double next_choice = situation.chooses_freely ? 0 : thinking_time;
  // Without hope, an agent whose options keep vanishing as it thinks would never try just moving.
  const double luck = experience.luck(candidate.value);
  const auto rate = [&](const Prospect& prospect, double gain, double lost_time) {
    const double value = gain + luck * work_for(prospect);
    const double time = lost_time + work_for(prospect) + next_choice;
    return time > 0 ? value / time : value;
  };

  const double current_chance = current.value > 0 ? chance(current, 0) : 0;
  const double both_keep = current_chance * chance(candidate, work_for(current) + next_choice);
  const double weight = std::lerp(least_weight_of_thinking, most_weight_of_thinking, both_keep);
  const double acting = rate(current, current.value * current_chance, 0);
  const double thinking = rate(
      candidate, candidate.value * chance(candidate, thinking_time) - experience.thinking_cost(),
      weight * thinking_time);
  return {thinking > acting, Decision::Reason::Weighed, acting, thinking};
}

}  // namespace tenet::reconsider
