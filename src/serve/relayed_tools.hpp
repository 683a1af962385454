// The MCP tools on a cluster, where a call becomes a request for the relay. On the network's
// thread.
#pragma once

#include "serve/dispatcher.hpp"
#include "serve/routes.hpp"

namespace tenet::serve {

// Only nodes may call these.
std::span<const Route> tool_routes();

// Each gives its outcome to the job's `answer`.
void list_tools_of_cluster(Api& api, const Job& job);
void call_tool_in_cluster(Api& api, const std::string& name, const Value& arguments,
                          const Job& job);

}  // namespace tenet::serve
