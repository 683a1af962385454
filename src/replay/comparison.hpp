// Runs an edited program on a recording's inputs, beside the recorded one, until they differ.
//
// An edit changes how many steps things take, so the edited agents are not given the recorded
// slices. In each round they run until they have made as many decisions as the recorded ones.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tenet::replay {

struct Comparison {
  bool differs = false;
  std::string account;  // For a terminal.
};

// Throws `Error`.
Comparison compare(const std::filesystem::path& recording,
                   const std::vector<std::filesystem::path>& edited);

}  // namespace tenet::replay
