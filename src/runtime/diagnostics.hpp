// The core's problems, as the public interface shows them.
#pragma once

#include "syntax/diagnostic.hpp"
#include "tenet/world.hpp"

namespace tenet {

Diagnostic to_diagnostic(const Problem& problem);
std::vector<Diagnostic> to_diagnostics(const Problems& problems);

[[noreturn]] void throw_usage_error(std::string message, std::string help = {});
void require_agent(bool exists, const std::string& name);

}  // namespace tenet
