#include "cli/commands.hpp"

namespace tenet::cli {

int doc(const std::string&) { return usage_status; }

}  // namespace tenet::cli
