#include "mind/reconsider/experience.hpp"

#include <algorithm>

namespace tenet::reconsider {
namespace {

// The share of its weight that an observation keeps with each later one. Windfalls are rare, so
// they need a longer memory than durations.
constexpr double retention = 0.75;
constexpr double luck_retention = 1 - 1.0 / 256;
constexpr double steps_of_trust = 64;

}  // namespace

void Experience::thought(double time, double cost) {
  thoughts_ = thoughts_ * retention * trust() + 1;
  thinking_time_ = thinking_time() + (time - thinking_time()) / thoughts_;
  thinking_cost_ = thinking_cost() + (cost - thinking_cost()) / thoughts_;
  steps_since_thought_ = 0;
}

void Experience::worked(double effort, double time, std::uint32_t actions) {
  effort_ = effort_ * retention + effort;
  actions_ = actions_ * retention + actions;
  work_time_ = work_time_ * retention + time;
  windfalls_ *= luck_retention;
  lucky_time_ = lucky_time_ * luck_retention + time;
  ++steps_since_thought_;
}

// An agent that has given up thinking would never find out that it has become cheap. So the price
// that it remembers shrinks with disuse, slowly enough that trying again costs a small share.
double Experience::trust() const {
  return steps_of_trust / std::max(steps_since_thought_, steps_of_trust);
}

}  // namespace tenet::reconsider
