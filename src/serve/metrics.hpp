// Counts for `GET /metrics`, in the text format of Prometheus.
#pragma once

#include <array>
#include <chrono>
#include <map>
#include <mutex>
#include <string>

#include "tenet/world.hpp"

namespace tenet::serve {

class Metrics {
 public:
  struct Gauge {
    std::string_view name;
    std::string_view help;
    double value;
  };

  // From any thread. `route` is a literal: a label that clients chose would grow without end.
  void count_request(std::string_view method, std::string_view route, int status,
                     std::chrono::duration<double> taken);
  // These two on the world's thread.
  void count_entry(const Transition& entry) { ++entries_[{entry.kind, entry.to}]; }
  std::string text(std::initializer_list<Gauge> gauges) const;

 private:
  static constexpr std::array bounds{0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005,
                                     0.01,   0.025,   0.1,    0.25,  1.0,    10.0};

  mutable std::mutex mutex_;
  std::map<std::tuple<std::string_view, std::string_view, int>, std::uint64_t> requests_;
  std::array<std::uint64_t, bounds.size() + 1> durations_{};
  double seconds_taken_ = 0;
  std::map<std::pair<std::string_view, std::string_view>, std::uint64_t> entries_;
};

}  // namespace tenet::serve
