#include "cli/commands.hpp"

namespace tenet::cli {

int check(const Launch&, bool) { return usage_status; }

}  // namespace tenet::cli
