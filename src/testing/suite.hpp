// A file or project with tests, and how it is run.
#pragma once

#include "testing/result.hpp"

namespace tenet::testing {

struct Suite {
  std::filesystem::path path{};
  std::filesystem::path folder{};  // Of a project.
  std::vector<std::string> source_paths{};
  std::vector<std::string> testers{};  // The agents that have tests.
  std::filesystem::path manager{};  // The project that named this file, and gave its source paths.
};

struct Settings {
  Options options;
  bool accepts_actions = false;
  // How many shuffled schedules to try, counting up from `options.seed`. Zero: the fixed one.
  std::uint32_t schedules = 0;
  std::chrono::microseconds timeout = std::chrono::hours(1);
};

// One result for each test, from the first schedule on which any fails, or else from the last.
std::vector<Result> run_suite(const Suite& suite, const Settings& settings);

Result load_failure(const Suite& suite, std::vector<Diagnostic> errors);

}  // namespace tenet::testing
