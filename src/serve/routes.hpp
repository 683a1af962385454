// The HTTP API. One table gives the routes, who may call them, and the OpenAPI document.
#pragma once

#include <span>

#include "serve/http.hpp"
#include "serve/result.hpp"

namespace tenet::serve {

struct Api;

struct Route {
  // Who answers it on a cluster: the node that is called, the one that has the agent, or all.
  enum class Reach : std::uint8_t { Node, Agent, All };
  struct Option {
    std::string_view name;
    std::string_view type;  // In JSON Schema.
    std::string_view help;
    bool is_required = false;
  };

  std::string_view method;
  std::string_view path;  // A segment in braces stands for any.
  std::string_view name;
  std::string_view summary;
  // Either this, on the world's thread. Its answer is sent as JSON, or as it is if it is a string.
  std::function<Result(Api&, const Request&)> work{};
  // Or this, on the network's thread. Both may throw `Refusal`.
  std::function<void(Api&, const Request&, const Respond&)> serve{};
  std::vector<Option> query{};
  std::string_view takes{};  // Schemas of the OpenAPI document.
  std::string_view gives{};
  std::string_view content_type = "application/json";
  int status = 200;
  bool is_public = false;  // It needs no token.
  Reach reach = Reach::Node;
  // For `All`: makes one answer of those of the nodes.
  std::function<Value(const Request&, const std::vector<Value>&)> merge{};
};

std::span<const Route> routes();
// Null if there is none.
const Route* find_route(std::span<const Route> table, const Request& request);
// For a request that has no route.
Response without_route(std::span<const Route> table, const Request& request);
// On the network's thread.
void serve(Api& api, const Route& route, Request request, const Respond& respond);

// One object with the lists that these have under `name`, in the order of the members `keys`.
Value joined(const std::vector<Value>& parts, const std::string& name,
             const std::vector<std::string_view>& keys);

Value openapi_document();

}  // namespace tenet::serve
