#pragma once

#include "testing/result.hpp"

namespace tenet::testing {

// A JUnit XML report. The results of one suite must be next to each other.
std::string as_junit(const std::vector<Result>& results);

}  // namespace tenet::testing
