#include "cli/commands.hpp"

namespace tenet::cli {

int test(const Launch&, const TestOptions&) { return usage_status; }

}  // namespace tenet::cli
