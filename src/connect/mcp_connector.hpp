#pragma once

#include "connect/connector.hpp"

namespace tenet::connect {

std::unique_ptr<Connector> make_mcp_connector(const McpServer& server, const Secrets& secrets,
                                              Host& host);

}  // namespace tenet::connect
