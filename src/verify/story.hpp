// Runs an example again on an ordinary world, to tell it in words and to record it.
#pragma once

#include <filesystem>

#include "verify/verifier.hpp"

namespace tenet::verify {

struct Story {
  struct Line {
    std::size_t move = 0;  // From one. Zero is the start.
    std::string agent;     // Empty for the clock and the round.
    std::string text;
    Span at{};
  };

  std::vector<Line> lines;
  Problems blocked;  // In a deadlock.
};

// Throws `std::logic_error` if the world does not do what the example says.
Story tell(const Inquiry& inquiry, const Example& example,
           const std::optional<std::filesystem::path>& recording);

}  // namespace tenet::verify
