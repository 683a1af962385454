#include "serve/relayed_tools.hpp"

#include "serve/api.hpp"
#include "serve/parameters.hpp"

namespace tenet::serve {
namespace {

// Tools are numbered in this order, so it must not depend on where the agents are.
Value merge_offers(const Request& /*request*/, const std::vector<Value>& parts) {
  Value all = joined(parts, "offers", {"tool", "text", "schema", "agents"});
  return std::move(all["offers"]);
}

Respond answering(const Job& job) {
  return [answer = job.answer](const Response& response) { answer(outcome_of(response)); };
}

void survey_cluster(Api& api, const Job& job, std::function<void()> next) {
  api.relay->send_to_all({.method = "GET", .path = {"tools"}},
                         [&api, job, next = std::move(next)](const Response& response) {
                           if (response.status != 200) return answering(job)(response);
                           api.tools.adopt(Value::parse(response.body));
                           next();
                         });
}

Request keyed_as(const Job& job, Request request) {
  // The calls of a batch have a tab in theirs, which a header may not.
  if (!job.key.empty())
    request.headers.emplace_back("idempotency-key", std::to_string(durable::digest(job.key)));
  return request;
}

void call_fixed_tool(Api& api, const std::string& name, const Value& arguments, const Job& job) {
  if (name == "tenet_agents" || name == "tenet_approvals")
    return api.relay->send_to_all({.method = "GET", .path = {name.substr(name.find('_') + 1)}},
                                  answering(job));
  const Partition partition =
      arguments.contains("agent")
          ? api.membership->partition_of(json::text_of(arguments["agent"]))
          : api.goals.partition_in(json::text_of(arguments["id"])).value_or(0);
  Request request{.method = Tools::only_reads(name) ? "GET" : "POST",
                  .path = {"tools", name},
                  .body = json::write(arguments)};
  if (arguments.contains("wait")) request.query["wait"] = json::write(arguments["wait"]);
  api.relay->send(partition, keyed_as(job, std::move(request)), answering(job));
}

void call_declared_tool(Api& api, const std::string& name, const Value& arguments, const Job& job) {
  const Tools::Order order = api.tools.order_for(name, arguments);
  Request request{.method = "POST",
                  .path = {"agents", order.agent, order.is_goal ? "goals" : "beliefs"},
                  .body = json::write(order.body)};
  if (order.is_goal) request.query["wait"] = std::to_string(tool_patience.count());
  api.relay->send(api.membership->partition_of(order.agent), keyed_as(job, std::move(request)),
                  answering(job));
}

void call_known_tool(Api& api, const std::string& name, const Value& arguments, const Job& job) {
  try {
    if (!Tools::check_fixed(name, arguments)) return call_declared_tool(api, name, arguments, job);
    call_fixed_tool(api, name, arguments, job);
  } catch (...) {
    job.answer(refusal_for_exception());
  }
}

}  // namespace

std::span<const Route> tool_routes() {
  const auto offers = [](Api& api, const Request& /*request*/) {
    return Result{{{"offers", Tools::offers(api)}}};
  };
  const auto call = [](Api& api, const Request& request) {
    Value arguments = body_of(request);
    // The relay takes off the time that has been waited elsewhere.
    if (arguments.contains("wait")) arguments["wait"] = number_or(-1.0, text_in(request, "wait"));
    return Tools::call_fixed(api, request.path[1], arguments);
  };
  static const std::vector<Route> all{
      {.method = "GET",
       .path = "/tools",
       .work = offers,
       .reach = Route::Reach::All,
       .merge = merge_offers},
      {.method = "GET", .path = "/tools/{name}", .work = call, .query = {{"wait"}}},
      {.method = "POST", .path = "/tools/{name}", .work = call},
  };
  return all;
}

void list_tools_of_cluster(Api& api, const Job& job) {
  survey_cluster(api, job, [&api, job] { job.answer(api.tools.list()); });
}

void call_tool_in_cluster(Api& api, const std::string& name, const Value& arguments,
                          const Job& job) {
  if (api.tools.knows(name)) return call_known_tool(api, name, arguments, job);
  survey_cluster(api, job, [=, &api] { call_known_tool(api, name, arguments, job); });
}

}  // namespace tenet::serve
