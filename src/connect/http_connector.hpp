#pragma once

#include "connect/connector.hpp"

namespace tenet::connect {

std::unique_ptr<Connector> make_http_connector(const Endpoint& endpoint, const Secrets& secrets,
                                               Host& host);

}  // namespace tenet::connect
