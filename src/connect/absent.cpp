// Stands in for the connectors in a build with TENET_CORE_ONLY.
#include <stdexcept>

#include "connect/connector.hpp"
#include "connect/http_client.hpp"

namespace tenet::connect {

std::unique_ptr<Connector> make_connector(const Term& /*via*/, const Config& /*config*/,
                                          Host& /*host*/) {
  throw std::runtime_error("this Tenet has no connectors, since it was built with TENET_CORE_ONLY");
}

// A `Network` has room for a client, though nothing makes one.
class HttpClient::Engine {};
HttpClient::~HttpClient() = default;

}  // namespace tenet::connect
