// From the paths that a user gives to the files and projects that hold tests.
#pragma once

#include "testing/suite.hpp"

namespace tenet::testing {

struct Discovery {
  std::vector<Suite> suites;
  std::vector<Result> failures;  // Sources that cannot be read, and paths without tests.
};

Discovery discover(const std::vector<std::filesystem::path>& paths, const Options& options);

}  // namespace tenet::testing
