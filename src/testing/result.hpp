#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tenet/world.hpp"

namespace tenet::testing {

// What became of one test, or of a path that gave none to run.
struct Result {
  bool passed() const { return failures.empty(); }

  std::string suite;  // The file or project.
  std::string name;
  std::vector<Diagnostic> failures{};
  std::string output{};                 // All that the agents printed, and the warnings.
  std::optional<std::uint64_t> seed{};  // Of a shuffled schedule.
  double seconds = 0;
};

}  // namespace tenet::testing
