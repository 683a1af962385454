#include <fmt/format.h>

#include "cli/commands.hpp"
#include "connect/mcp_import.hpp"
#include "connect/via.hpp"
#include "runtime/diagnostics.hpp"
#include "runtime/disk.hpp"

namespace tenet::cli {

int import_mcp(const Launch& launch, const std::string& server) {
  Problems problems;
  const connect::Config config = connect::read_config(launch.options.config, {}, Disk(), problems);
  const Term via = Term::structure("mcp", {Term::atom(server), Term::nil()});
  if (const auto obstacle = problems.empty() ? connect::find_obstacle(via, config) : std::nullopt)
    problems.push_back(*obstacle);
  if (!problems.empty()) throw Error(to_diagnostics(problems));
  fmt::print("{}", connect::import_tools(config.mcp.at(server), config.secrets));
  return 0;
}

}  // namespace tenet::cli
