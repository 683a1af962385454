#include "world/outbox.hpp"

namespace tenet {

void Outbox::take_all_but_mail(Outbox& later) {
  const auto take = [](auto& all, auto& more) {
    for (auto& item : more) all.push_back(std::move(item));
    more.clear();
  };
  take(effects, later.effects);
  take(requests, later.requests);
  for (const AgentId id : later.still_runnable) still_runnable.push(id);
  for (const AgentId id : later.new_alarms) new_alarms.push(id);
  later.still_runnable.clear();
  later.new_alarms.clear();

  steps += std::exchange(later.steps, 0);
  steps_taken += std::exchange(later.steps_taken, 0);
  longest_slice = std::max(longest_slice, std::exchange(later.longest_slice, 0));
  awaits_outside |= std::exchange(later.awaits_outside, false);
  drew_random |= later.drew_random;
  goal_failed_unhandled |= later.goal_failed_unhandled;
}

}  // namespace tenet
