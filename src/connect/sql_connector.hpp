#pragma once

#include "connect/connector.hpp"

namespace tenet::connect {

std::unique_ptr<Connector> make_sql_connector(const Database& database, Host& host);

}  // namespace tenet::connect
