#include "mind/reconsider/policy.hpp"

namespace tenet::reconsider {

Decision Policy::weigh(const Situation& situation, const Experience& experience) {
  const auto rate = [&](const Prospect& prospect, double delay, double cost) {
    const double time = delay + experience.time_for(prospect.effort);
    const double value = prospect.value * experience.chance_to_last(prospect.age, time) - cost;
    return time > 0 ? value / time : value;
  };
  const double acting = rate(situation.current, 0, 0);
  const double thinking =
      rate(situation.candidate, experience.thinking_time(), experience.thinking_cost());
  return {thinking > acting, Decision::Reason::Weighed, acting, thinking};
}

}  // namespace tenet::reconsider
