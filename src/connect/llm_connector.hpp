#pragma once

#include "connect/connector.hpp"

namespace tenet::connect {

std::unique_ptr<Connector> make_llm_connector(const Model& model, const Secrets& secrets,
                                              Host& host);

}  // namespace tenet::connect
