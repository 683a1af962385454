#include "connect/connector.hpp"

#include "connect/http_connector.hpp"
#include "connect/llm_connector.hpp"
#include "connect/mcp_connector.hpp"
#include "connect/sql_connector.hpp"
#include "connect/via.hpp"

namespace tenet::connect {

std::vector<std::size_t> Call::inputs() const {
  std::vector<std::size_t> positions;
  for (std::uint32_t i = 0; i < action.arity(); ++i) {
    const auto is_it = [i](const Term& part) { return part.identical(Term::variable(i)); };
    if (!declaration().parameters[i].is_out &&
        std::ranges::none_of(declaration().via.args(), is_it))
      positions.push_back(i);
  }
  return positions;
}

bool Call::needs_reply() const {
  return errand->yields || std::ranges::any_of(declaration().parameters, &Parameter::is_out);
}

std::unique_ptr<Connector> make_connector(const Term& via, const Config& config, Host& host) {
  const std::string name(service_name(via));
  if (via.name() == "http")
    return make_http_connector(config.endpoints.at(name), config.secrets, host);
  if (via.name() == "mcp") return make_mcp_connector(config.mcp.at(name), config.secrets, host);
  if (via.name() == "sql") return make_sql_connector(config.databases.at(name), host);
  return make_llm_connector(config.models.at(name), config.secrets, host);
}

}  // namespace tenet::connect
