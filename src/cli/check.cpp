#include <cstdio>

#include "check/output.hpp"
#include "cli/commands.hpp"
#include "runtime/disk.hpp"

namespace tenet::cli {

int check(const Launch& launch, bool as_json) {
  const checker::Report report =
      checker::check_paths(launch.paths, Disk(), launch.options.paths, launch.options.config);
  if (!as_json)
    for (const Problem& problem : report.problems) std::fputs(render(problem).c_str(), stderr);
  std::fputs((as_json ? checker::to_json(report) : checker::summary(report)).c_str(), stdout);
  return report.errors == 0 ? 0 : usage_status;
}

}  // namespace tenet::cli
