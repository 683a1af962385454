#include "profile/profiler.hpp"

#include "runtime/runtime.hpp"

namespace tenet::profile {

Profiler::Profiler(World& world)
    : probes_(std::make_shared<Probes>()),
      sampler_([this](const std::stop_token& stop) { sample(stop); }) {
  runtime_of(world).system.compiler->probes = probes_;
}

// A sample stands for all the time since the last, since a busy machine may be slow to wake us.
void Profiler::sample(const std::stop_token& stop) {
  for (auto last = std::chrono::steady_clock::now(); !stop.stop_requested();) {
    std::this_thread::sleep_for(std::chrono::microseconds(100));
    const auto now = std::chrono::steady_clock::now();
    times_[probes_->current()] += now - std::exchange(last, now);
  }
}

std::string Profiler::report() {
  sampler_ = {};
  return write_report(*probes_, times_);
}

}  // namespace tenet::profile
