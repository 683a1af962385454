// Decides whether rounds run on threads, by trying both ways. Agents that contend for the same
// terms, or a machine that is busy, make threads cost more than they gain, and only a clock can
// tell.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

#include "world/crew.hpp"

namespace tenet {

class Governor {
 public:
  bool wants_threads(std::int64_t expected_steps) {
    is_measuring_ = expected_steps < Crew::sure_steps;
    return !is_measuring_ || prefers_threads_ != is_trial();
  }

  void note(std::int64_t steps, std::chrono::nanoseconds time) {
    if (!is_measuring_) return;
    steps_ += steps;
    time_ += time;
    if (time_ < window) return;
    const double cost = static_cast<double>(time_.count()) / static_cast<double>(steps_);
    steps_ = 0;
    time_ = {};
    if (!is_trial()) {
      usual_cost_ = usual_cost_ == 0 ? cost : (usual_cost_ + cost) / 2;
      --windows_left_;
      return;
    }
    const bool is_better = cost < usual_cost_ * 0.95;
    // The worse a trial went, the longer until the next, so that trials cost about 1%.
    const double loss = std::max(cost / usual_cost_, usual_cost_ / cost) - 1;
    windows_left_ = static_cast<int>(std::clamp(loss * 100, least_patience, most_patience));
    prefers_threads_ = prefers_threads_ != is_better;
    if (is_better) usual_cost_ = cost;
  }

 private:
  static constexpr std::chrono::microseconds window{1000};
  static constexpr double least_patience = 8;
  static constexpr double most_patience = 200;

  bool is_trial() const { return windows_left_ == 0; }

  bool prefers_threads_ = false;
  bool is_measuring_ = false;
  int windows_left_ = 1;   // Until the other way gets a trial.
  double usual_cost_ = 0;  // Nanoseconds a step.
  std::int64_t steps_ = 0;
  std::chrono::nanoseconds time_{};
};

}  // namespace tenet
