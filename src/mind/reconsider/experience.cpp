#include "mind/reconsider/experience.hpp"

namespace tenet::reconsider {
namespace {

// The share of its weight that an observation keeps with each later one.
constexpr double retention = 0.75;

}  // namespace

void Experience::thought(double time, double cost) {
  thoughts_ = thoughts_ * retention + 1;
  thinking_time_ += (time - thinking_time_) / thoughts_;
  thinking_cost_ += (cost - thinking_cost_) / thoughts_;
}

void Experience::worked(double effort, double time) {
  effort_ = effort_ * retention + effort;
  work_time_ = work_time_ * retention + time;
}

void Experience::earned(double value, bool is_windfall) {
  if (is_windfall) windfalls_ += value;
}

}  // namespace tenet::reconsider
