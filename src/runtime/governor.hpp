// Decides whether rounds run on threads, by trying both ways. Agents that contend for the same
// terms, or a machine that is busy, make threads cost more than they gain, and only a clock can
// tell.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <utility>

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
    if (warm_up_left_.count() > 0) {
      warm_up_left_ -= time;
      return;
    }
    steps_ += steps;
    time_ += time;
    if (time_ < window) return;
    const double cost = static_cast<double>(std::exchange(time_, {}).count()) /
                        static_cast<double>(std::exchange(steps_, 0));
    if (is_trial()) return judge_trial(cost);
    usual_cost_ = usual_cost_ == 0 ? cost : (usual_cost_ + cost) / 2;
    if (--windows_left_ == 0 && !prefers_threads_) warm_up_left_ = warm_up;
  }

 private:
  static constexpr std::chrono::microseconds window{500};
  // Threads have to start or wake, and their caches to fill.
  static constexpr std::chrono::microseconds warm_up{700};
  static constexpr double least_patience = 4;
  static constexpr double most_patience = 1000;

  bool is_trial() const { return windows_left_ == 0; }

  // The further apart the two ways are, the longer until the next trial, so that trials cost about
  // 1%. But threads may lose one by bad luck, so they are given up on only gradually.
  void judge_trial(double cost) {
    const bool is_better = cost < usual_cost_ * 0.95;
    const double loss = std::max(cost / usual_cost_, usual_cost_ / cost) - 1;
    const double earned = prefers_threads_ != is_better ? most_patience : patience_ * 4;
    patience_ =
        std::clamp(std::min(std::max(loss, 0.25) * 200, earned), least_patience, most_patience);
    windows_left_ = static_cast<int>(patience_);
    prefers_threads_ = prefers_threads_ != is_better;
    if (is_better) usual_cost_ = cost;
  }

  bool prefers_threads_ = false;
  bool is_measuring_ = false;
  double patience_ = 1;
  int windows_left_ = 1;   // Until the other way gets a trial.
  double usual_cost_ = 0;  // Nanoseconds a step.
  std::int64_t steps_ = 0;
  std::chrono::nanoseconds time_{};
  std::chrono::nanoseconds warm_up_left_{};
};

}  // namespace tenet
