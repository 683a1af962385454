// `tenet plan`.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>

namespace tenet::pddl {

struct Request {
  std::filesystem::path domain;
  std::filesystem::path problem;
  bool is_optimal = false;
  std::optional<std::chrono::microseconds> timeout;
  std::int64_t most_bytes = std::int64_t{2} << 30;
};

// Prints the plan, or why there is none, and returns the exit status.
int solve(const Request& request);

}  // namespace tenet::pddl
