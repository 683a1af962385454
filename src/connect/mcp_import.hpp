// `action` declarations for the tools of an MCP server.
#pragma once

#include "connect/config.hpp"

namespace tenet::connect {

// Throws `std::runtime_error` if the server cannot list them.
std::string import_tools(const McpServer& server, const Secrets& secrets);

}  // namespace tenet::connect
