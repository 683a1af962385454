#include "serve/mcp.hpp"

#include <fmt/format.h>

#include "json/rpc.hpp"
#include "serve/api.hpp"
#include "serve/relayed_tools.hpp"
#include "term/hash.hpp"

namespace tenet::serve {
namespace {

namespace rpc = json::rpc;

constexpr std::size_t max_batch = 100;
constexpr std::string_view mcp_instructions =
    "These tools reach agents that run on their own and keep their beliefs and goals between "
    "calls. Tell them facts and give them goals; tenet_agent shows their state, and tenet_why the "
    "reasons for it.";

// Is given null for a message that has no answer.
using Answer = std::function<void(Value)>;

using rpc::failure;
using rpc::success;

bool is_known_version(std::string_view version) {
  return std::ranges::count(rpc::mcp_versions, version) > 0;
}

bool is_id(const Value& id) { return id.is_string() || id.is_number(); }

bool is_message(const Value& message) {
  if (json::member(message, "jsonrpc") != "2.0") return false;
  if (!message.contains("method")) return message.contains("result") || message.contains("error");
  return message["method"].is_string() && (!message.contains("id") || is_id(message["id"]));
}

Value introduction(const Value& parameters) {
  const std::string_view wanted = json::text_of(json::member(parameters, "protocolVersion"));
  return {{"protocolVersion", is_known_version(wanted) ? wanted : rpc::mcp_versions.front()},
          {"capabilities", {{"tools", Value::object()}}},
          {"serverInfo", {{"name", "tenet"}, {"version", version()}}},
          {"instructions", mcp_instructions}};
}

Value tool_result(std::string text, bool is_error) {
  return {{"content", Value::array({{{"type", "text"}, {"text", std::move(text)}}})},
          {"isError", is_error}};
}

// What a model can put right goes to it as the tool's result.
Value reply_to_call(const Value& id, Job::Outcome outcome) {
  if (const auto* refusal = std::get_if<Refusal>(&outcome))
    return refusal->code == "unknown_tool" ? failure(id, rpc::invalid_params, refusal->what())
                                           : success(id, tool_result(refusal->what(), true));
  auto& value = std::get<Value>(outcome);
  const Value& status = json::member(value, "status");
  Value result = tool_result(json::write(value), status == "failed" || status == "dropped");
  result["structuredContent"] = std::move(value);
  return success(id, std::move(result));
}

void call_tool(Api& api, const Value& id, const Value& parameters, Job job, const Answer& answer) {
  const Value& name = json::member(parameters, "name");
  const Value& arguments = json::member(parameters, "arguments");
  if (!name.is_string() || !(arguments.is_null() || arguments.is_object()))
    return answer(
        failure(id, rpc::invalid_params, "tools/call takes a name, and arguments as an object"));
  // A repeat has another id.
  if (!job.key.empty())
    job.fingerprint = mix_hash(hash_text(json::text_of(name)), hash_text(json::write(arguments)));
  job.answer = [id, answer](Job::Outcome outcome) {
    answer(reply_to_call(id, std::move(outcome)));
  };
  const Value given = arguments.is_null() ? Value::object() : arguments;
  if (api.relay) return call_tool_in_cluster(api, name, given, job);
  job.work = [&api, name, given] { return api.tools.call(api, name, given); };
  api.dispatcher.submit(std::move(job));
}

void list_tools(Api& api, const Value& id, const Answer& answer) {
  Job job{.answer = [id, answer](Job::Outcome outcome) {
    const auto* refusal = std::get_if<Refusal>(&outcome);
    answer(refusal != nullptr ? failure(id, rpc::internal_error, refusal->what())
                              : success(id, std::get<Value>(std::move(outcome))));
  }};
  if (api.relay) return list_tools_of_cluster(api, job);
  job.work = [&api] {
    api.tools.adopt(Tools::offers(api));
    return Result{api.tools.list()};
  };
  api.dispatcher.submit(std::move(job));
}

// A call that is cancelled is still answered, and its goal stays: tenet_cancel_goal ends that.
void receive_one(Api& api, const Value& message, const Job& job, const Answer& answer) {
  if (!is_message(message)) {
    const Value& id = json::member(message, "id");
    return answer(
        failure(is_id(id) ? id : Value(), rpc::invalid_request, "this is no JSON-RPC 2.0 message"));
  }
  if (!message.contains("method") || !message.contains("id")) return answer({});
  const Value& id = message["id"];
  const std::string_view method = json::text_of(message["method"]);
  const Value& parameters = json::member(message, "params");
  if (method == "initialize") return answer(success(id, introduction(parameters)));
  if (method == "ping") return answer(success(id, Value::object()));
  if (method == "tools/call") return call_tool(api, id, parameters, job, answer);
  if (method == "tools/list")
    return json::member(parameters, "cursor").is_null()
               ? list_tools(api, id, answer)
               : answer(failure(id, rpc::invalid_params, "the list has one page, and no cursor"));
  answer(failure(id, rpc::method_not_found, "there is no method " + json::excerpt(method)));
}

// Only the protocol of 2025-03-26 has these.
void receive_batch(Api& api, const Value& messages, Job job,
                   const std::function<void(const McpReply&)>& reply) {
  const auto left = std::make_shared<std::size_t>(messages.size());
  const auto answers = std::make_shared<Value>(Value::array());
  job.bytes /= messages.size();
  const std::string key = job.key;
  std::size_t place = 0;
  for (const Value& message : messages) {
    if (!key.empty()) job.key = fmt::format("{}\t{}", key, ++place);
    receive_one(api, message, job, [left, answers, reply](Value answer) {
      if (!answer.is_null()) answers->push_back(std::move(answer));
      if (--*left == 0) reply({answers->empty() ? "" : json::write(*answers)});
    });
  }
}

}  // namespace

void check_mcp_version(std::string_view version) {
  if (!is_known_version(version))
    throw Refusal(
        400, "bad_request",
        fmt::format("MCP-Protocol-Version must be one of {}", fmt::join(rpc::mcp_versions, ", ")));
}

McpReply refuse_mcp(int code, std::string_view message) {
  return {json::write(failure({}, code, message)), true};
}

void receive_mcp(Api& api, std::string_view text, const Job& keyed,
                 std::function<void(const McpReply&)> reply) {
  Value message;
  try {
    message = json::parse(text);
  } catch (const json::Misfit& misfit) {
    return reply(refuse_mcp(rpc::parse_error, misfit.what()));
  }
  if (message.is_array())
    return message.empty() || message.size() > max_batch
               ? reply(refuse_mcp(rpc::invalid_request,
                                  fmt::format("a batch has 1 to {} messages", max_batch)))
               : receive_batch(api, message, keyed, reply);
  receive_one(api, message, keyed,
              [reply = std::move(reply), is_refusal = !is_message(message)](const Value& answer) {
                reply({answer.is_null() ? "" : json::write(answer), is_refusal});
              });
}

}  // namespace tenet::serve
