#include "cli/commands.hpp"

namespace tenet::cli {

int repl(const Launch&, const std::string&) { return usage_status; }

}  // namespace tenet::cli
