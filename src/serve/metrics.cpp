#include "serve/metrics.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tenet::serve {

void Metrics::count_request(std::string_view method, std::string_view route, int status,
                            std::chrono::duration<double> taken) {
  const std::scoped_lock lock(mutex_);
  ++requests_[{method, route, status}];
  ++durations_[std::ranges::lower_bound(bounds, taken.count()) - bounds.begin()];
  seconds_taken_ += taken.count();
}

std::string Metrics::text(std::initializer_list<Gauge> gauges) const {
  std::string text;
  const auto out = std::back_inserter(text);
  std::string_view metric;
  const auto declare = [&](std::string_view name, std::string_view type, std::string_view help) {
    fmt::format_to(out, "# HELP {0} {2}\n# TYPE {0} {1}\n", metric = name, type, help);
  };
  for (const Gauge& gauge : gauges) {
    declare(gauge.name, "gauge", gauge.help);
    fmt::format_to(out, "{} {}\n", metric, gauge.value);
  }
  declare("tenet_transitions_total", "counter", "Changes of what agents declare.");
  for (const auto& [labels, count] : entries_)
    fmt::format_to(out, "{}{{kind=\"{}\",to=\"{}\"}} {}\n", metric, labels.first, labels.second,
                   count);

  const std::scoped_lock lock(mutex_);
  declare("tenet_http_requests_total", "counter", "Requests answered.");
  for (const auto& [labels, count] : requests_) {
    const auto& [method, route, status] = labels;
    fmt::format_to(out, "{}{{method=\"{}\",route=\"{}\",code=\"{}\"}} {}\n", metric, method, route,
                   status, count);
  }
  declare("tenet_http_request_duration_seconds", "histogram", "From a request to its answer.");
  std::uint64_t total = 0;
  for (std::size_t i = 0; i < durations_.size(); ++i)
    fmt::format_to(out, "{}_bucket{{le=\"{}\"}} {}\n", metric,
                   i < bounds.size() ? fmt::to_string(bounds[i]) : "+Inf", total += durations_[i]);
  fmt::format_to(out, "{0}_sum {1}\n{0}_count {2}\n", metric, seconds_taken_, total);
  return text;
}

}  // namespace tenet::serve
