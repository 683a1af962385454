// Compares policies at every combination of the parameters' values, and reports the results.
#pragma once

#include "lab/experiment.hpp"

namespace tenet::lab {

struct Sweep {
  std::string title;
  std::string_view score;  // What a trial returns, as a CSV column.
  std::span<const Parameter> parameters;
  std::string_view usual_policies;  // Separated by commas.
  std::uint32_t usual_runs = 0;
  // Called for each point in turn, before any run. Refuses an unknown policy, and parameters that
  // do not fit together. It may fill in those that have no default, for the CSV to show.
  std::function<Trial(Point& point, std::string_view policy)> prepare;

  // `--policy`, `--runs`, `--seed`, `--threads`, `--csv`, `--svg` and `--log-x`.
  static std::vector<Option> options(std::string_view policies, std::uint32_t usual_runs);

  // Prints a table, and writes the files that the request names.
  void run(const Request& request) const;
};

}  // namespace tenet::lab
