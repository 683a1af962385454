#include "serve/routes.hpp"

#include <fmt/format.h>

#include "runtime/runtime.hpp"
#include "serve/api.hpp"
#include "serve/explanation.hpp"
#include "serve/gate.hpp"
#include "serve/mcp.hpp"
#include "serve/parameters.hpp"
#include "term/hash.hpp"

namespace tenet::serve {
namespace {

constexpr std::size_t max_key_bytes = 255;

const std::string& agent_in(const Request& request) { return request.path[1]; }
const std::string& id_in(const Request& request) { return request.path[3]; }

std::chrono::milliseconds patience_in(const Request& request) {
  const std::string* wait = request.parameter("wait");
  return patience_of(wait != nullptr ? number_or(-1.0, *wait) : 0);
}

// A job that has the request's Idempotency-Key, if it may change something.
Job job_for(const Api& api, const Request& request) {
  Job job{.bytes = request.body.size() + request.target.size(), .partition = request.partition};
  const std::string* key = request.header("idempotency-key");
  if (key == nullptr || request.method == "GET") return job;
  if (key->empty() || key->size() > max_key_bytes ||
      !std::ranges::all_of(*key, [](char c) { return c >= ' ' && c <= '~'; }))
    throw Refusal(400, "bad_request",
                  fmt::format("an Idempotency-Key is 1 to {} characters of ASCII", max_key_bytes));
  refuse_secrets_in(*key, api.secrets);
  job.key = *key;
  job.fingerprint = mix_hash(hash_text(request.method), hash_text(request.body));
  for (const std::string& segment : request.path)
    job.fingerprint = mix_hash(job.fingerprint, hash_text(segment));
  return job;
}

Result list_agents(Api& api, const Request& /*request*/) { return {api.agents.list()}; }

Value merge_agents(const Request& /*request*/, const std::vector<Value>& parts) {
  return joined(parts, "agents", {"name"});
}

Value merge_approvals(const Request& /*request*/, const std::vector<Value>& parts) {
  return joined(parts, "approvals", {"agent", "id"});
}

Result get_agent(Api& api, const Request& request) {
  return {api.agents.describe(agent_in(request), flag_in(request, "annotations"))};
}

Result post_belief(Api& api, const Request& request) {
  return api.agents.believe(agent_in(request), body_of(request));
}

Result delete_belief(Api& api, const Request& request) {
  return api.agents.withdraw(agent_in(request), body_of(request));
}

Result post_goal(Api& api, const Request& request) {
  return api.goals.start(agent_in(request), body_of(request), patience_in(request));
}

Result get_goal(Api& api, const Request& request) {
  return api.goals.await(id_in(request), &agent_in(request), patience_in(request));
}

Result delete_goal(Api& api, const Request& request) {
  return api.goals.cancel(id_in(request), &agent_in(request));
}

Result get_why(Api& api, const Request& request) {
  return explain(api, inquiry_in(request, agent_in(request)));
}

Result list_approvals(Api& api, const Request& request) {
  return {api.agents.approvals(request.path.size() > 1 ? &agent_in(request) : nullptr)};
}

Result post_approval(Api& api, const Request& request) {
  const Value body = body_of(request);
  const Value& approved = json::member(body, "approved");
  if (!approved.is_boolean() || body.size() != 1)
    throw Refusal(400, "bad_request",
                  R"(the body must be {"approved": true} or {"approved": false})");
  return api.agents.answer_approval(agent_in(request), number_or<std::uint64_t>(0, id_in(request)),
                                    approved);
}

// It takes the way of every other request, so an answer shows that the world runs and commits.
Result get_health(Api& api, const Request& /*request*/) {
  if (api.membership != nullptr && !api.membership->fabric.is_in_touch())
    throw Refusal(503, "cut_off", "this node is out of touch with its cluster");
  return {{{"status", "ok"}}};
}

Result get_metrics(Api& api, const Request& /*request*/) {
  const AgentSystem& system = api.runtime.system;
  const auto real = [](auto number) { return static_cast<double>(number); };
  return {api.metrics.text(
      {{"tenet_agents", "Agents that exist.", real(system.size())},
       {"tenet_runnable_agents", "Agents that have work.",
        real(system.outbox.still_runnable.size())},
       {"tenet_clock_seconds", "Time since the run began.",
        real(system.clock.now - system.clock.start) / 1e6},
       {"tenet_notes", "Goals, keys and budgets that are remembered.",
        real(api.runtime.notes.all().size())},
       {"tenet_open_requests", "Requests that wait for their answer.",
        real(api.dispatcher.open_jobs())},
       {"tenet_http_connections", "Open connections.", real(api.network.connections())}})};
}

void serve_events(Api& api, const Request& request, const Respond& respond) {
  if (api.relayed_events) return api.relayed_events->open_stream(request, respond);
  respond(api.events.open_stream(request));
}

void serve_openapi(Api& /*api*/, const Request& /*request*/, const Respond& respond) {
  respond({.body = json::write(openapi_document(), 2) + "\n"});
}

void serve_mcp(Api& api, const Request& request, const Respond& respond) {
  if (const std::string* version = request.header("mcp-protocol-version"))
    check_mcp_version(*version);
  receive_mcp(api, request.body, job_for(api, request), [respond](const McpReply& reply) {
    respond({reply.is_refusal ? 400 : (reply.text.empty() ? 202 : 200), reply.text});
  });
}

Value partitions_here(const Membership& membership) {
  Value here = Value::array();
  for (Partition partition = 0; partition < membership.partitions; ++partition)
    if (membership.node.is_here(partition)) here.push_back(partition);
  return here;
}

bool fits_path(std::string_view pattern, const std::vector<std::string>& path) {
  for (const std::string& segment : path) {
    if (pattern.empty()) return false;
    const std::string_view part = pattern.substr(1, pattern.find('/', 1) - 1);
    if (!part.starts_with('{') && part != segment) return false;
    pattern.remove_prefix(part.size() + 1);
  }
  return pattern.empty() || pattern == "/";
}

void check_query(const Route& route, const Request& request) {
  for (const auto& [name, value] : request.query)
    if (!name.empty() && !route.is_public &&
        std::ranges::count(route.query, name, &Route::Option::name) == 0)
      throw Refusal(400, "bad_request",
                    fmt::format("{} has no parameter {}", route.path, json::excerpt(name)));
  for (const Route::Option& option : route.query)
    if (option.is_required && request.parameter(option.name) == nullptr)
      throw Refusal(400, "bad_request",
                    fmt::format("{} needs the parameter {}", route.path, option.name));
}

}  // namespace

std::span<const Route> routes() {
  using Reach = Route::Reach;
  constexpr Route::Option wait{"wait", "number", "Seconds to wait for the goal to end"};
  static const std::vector<Route> all{
      {.method = "POST",
       .path = "/agents/{agent}/beliefs",
       .name = "addBelief",
       .summary = "Tell an agent a fact of a declared belief",
       .work = post_belief,
       .takes = "Input",
       .gives = "Belief",
       .reach = Reach::Agent},
      {.method = "DELETE",
       .path = "/agents/{agent}/beliefs",
       .name = "withdrawBelief",
       .summary = "Take back a fact that was told",
       .work = delete_belief,
       .takes = "Input",
       .gives = "Belief",
       .reach = Reach::Agent},
      {.method = "POST",
       .path = "/agents/{agent}/goals",
       .name = "addGoal",
       .summary = "Set a goal of a declared desire",
       .work = post_goal,
       .query = {wait},
       .takes = "Input",
       .gives = "Goal",
       .status = 202,
       .reach = Reach::Agent},
      {.method = "GET",
       .path = "/agents/{agent}/goals/{id}",
       .name = "getGoal",
       .summary = "How a goal stands",
       .work = get_goal,
       .query = {wait},
       .gives = "Goal",
       .reach = Reach::Agent},
      {.method = "DELETE",
       .path = "/agents/{agent}/goals/{id}",
       .name = "cancelGoal",
       .summary = "Cancel a goal",
       .work = delete_goal,
       .gives = "Goal",
       .reach = Reach::Agent},
      {.method = "GET",
       .path = "/agents",
       .name = "listAgents",
       .summary = "The agents",
       .work = list_agents,
       .gives = "Agents",
       .reach = Reach::All,
       .merge = merge_agents},
      {.method = "GET",
       .path = "/agents/{agent}",
       .name = "getAgent",
       .summary = "An agent's beliefs, desires and intentions",
       .work = get_agent,
       .query = {{"annotations", "boolean", "Show the annotations of beliefs"}},
       .gives = "Agent",
       .reach = Reach::Agent},
      {.method = "GET",
       .path = "/agents/{agent}/why",
       .name = "why",
       .summary = "Explain a belief, goal or action",
       .work = get_why,
       .query = {{"term", "string", "Such as stock(bolts, N) or !ship(bolts)", true},
                 {"not", "boolean", "Say why it did not happen"},
                 {"all", "boolean", "Every match, and whole histories"}},
       .gives = "Why",
       .reach = Reach::Agent},
      {.method = "GET",
       .path = "/approvals",
       .name = "listApprovals",
       .summary = "The actions that wait for approval",
       .work = list_approvals,
       .gives = "Approvals",
       .reach = Reach::All,
       .merge = merge_approvals},
      {.method = "GET",
       .path = "/agents/{agent}/approvals",
       .name = "listAgentApprovals",
       .summary = "An agent's actions that wait for approval",
       .work = list_approvals,
       .gives = "Approvals",
       .reach = Reach::Agent},
      {.method = "POST",
       .path = "/agents/{agent}/approvals/{id}",
       .name = "answerApproval",
       .summary = "Approve or deny an action",
       .work = post_approval,
       .takes = "Verdict",
       .gives = "Approval",
       .reach = Reach::Agent},
      {.method = "GET",
       .path = "/events",
       .name = "streamEvents",
       .summary = "The trace, as server-sent events; Last-Event-ID resumes it",
       .serve = serve_events,
       .query = {{"agent", "string", "Only this agent's"},
                 {"after", "string", "As Last-Event-ID; 0 for the oldest that is kept"}},
       .content_type = "text/event-stream"},
      {.method = "POST",
       .path = "/mcp",
       .name = "mcp",
       .summary = "The Model Context Protocol, over Streamable HTTP",
       .serve = serve_mcp,
       .takes = "JsonRpc",
       .gives = "JsonRpc"},
      {.method = "GET",
       .path = "/healthz",
       .name = "getHealth",
       .summary = "Whether the agents run",
       .work = get_health,
       .gives = "Health",
       .is_public = true},
      {.method = "GET",
       .path = "/metrics",
       .name = "getMetrics",
       .summary = "Counts for Prometheus",
       .work = get_metrics,
       .content_type = "text/plain; version=0.0.4; charset=utf-8"},
      {.method = "GET",
       .path = "/openapi.json",
       .name = "getOpenApi",
       .summary = "This document",
       .serve = serve_openapi},
  };
  return all;
}

Value joined(const std::vector<Value>& parts, const std::string& name,
             const std::vector<std::string_view>& keys) {
  Value::array_t all;
  for (const Value& part : parts) {
    const Value& items = json::member(part, name);
    all.insert(all.end(), items.begin(), items.end());
  }
  std::ranges::sort(all, [&keys](const Value& a, const Value& b) {
    for (const std::string_view key : keys)
      if (json::member(a, key) != json::member(b, key))
        return json::member(a, key) < json::member(b, key);
    return false;
  });
  return {{name, std::move(all)}};
}

const Route* find_route(std::span<const Route> table, const Request& request) {
  for (const Route& route : table)
    if (route.method == request.method && fits_path(route.path, request.path)) return &route;
  return nullptr;
}

Response without_route(std::span<const Route> table, const Request& request) {
  std::string allowed;
  for (const Route& route : table)
    if (fits_path(route.path, request.path))
      allowed.append(allowed.empty() ? "" : ", ").append(route.method);
  if (allowed.empty())
    return Refusal(404, "unknown_route", "there is no such path; /openapi.json lists them")
        .response();
  Response response = Refusal(405, "wrong_method", "this path takes " + allowed).response();
  response.headers.emplace_back("Allow", allowed);
  return response;
}

void serve(Api& api, const Route& route, Request request, const Respond& respond) {
  check_query(route, request);
  if (route.serve) return route.serve(api, request, respond);
  Job job = job_for(api, request);
  // A new goal is found under the path that it was posted to.
  job.answer = [&route, respond,
                place = route.status == 202 ? request.target : ""](const Job::Outcome& outcome) {
    if (const auto* refusal = std::get_if<Refusal>(&outcome)) return respond(refusal->response());
    const auto& value = std::get<Value>(outcome);
    Response response{route.status,
                      value.is_string() ? value.get<std::string>() : json::write(value) + "\n",
                      route.content_type};
    if (!place.empty())
      response.headers.emplace_back(
          "Location",
          fmt::format("{}/{}", place.substr(0, place.find('?')), json::text_of(value["id"])));
    respond(std::move(response));
  };
  job.work = [&api, &route, request = std::move(request)] {
    Result result = route.work(api, request);
    if (api.membership != nullptr && route.reach == Route::Reach::All)
      result.value["partitions"] = partitions_here(*api.membership);
    return result;
  };
  api.dispatcher.submit(std::move(job));
}

}  // namespace tenet::serve
