// Finds out where a world spends its time, by looking several thousand times a second.
#pragma once

#include <memory>
#include <string>
#include <thread>

#include "profile/report.hpp"
#include "tenet/world.hpp"

namespace tenet::profile {

class Profiler {
 public:
  // It sees the code that `world` loads from now on, which then runs on one thread.
  explicit Profiler(World& world);

  // Stops looking.
  std::string report();

 private:
  void sample(const std::stop_token& stop);

  std::shared_ptr<Probes> probes_;
  Times times_;
  std::jthread sampler_;
};

}  // namespace tenet::profile
