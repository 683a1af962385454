#include "connect/mcp_client.hpp"

#include <fmt/format.h>

#include <future>
#include <nlohmann/json.hpp>

#include "json/rpc.hpp"

namespace tenet::connect {
namespace {

// Longer than most calls wait, so that a server that is slow to start is there for later ones.
constexpr std::chrono::minutes time_to_open{5};

json::Value notification(std::string_view method) {
  return {{"jsonrpc", "2.0"}, {"method", method}};
}

}  // namespace

struct McpClient::Session {
  std::shared_ptr<McpTransport> transport;
  bool is_open = false;
  bool is_broken = false;
};

struct McpClient::Request {
  std::int64_t id;
  json::Value message;
  bool is_idempotent;
  Done done{};
  SessionPointer session{};
  Abort abort{};
  bool was_turned_away = false;
};

McpClient::McpClient(const McpServer& server, const Secrets& secrets, Network& network)
    : server_(server), secrets_(secrets), network_(network), gate_(network.loop, server) {
  if (server.command.empty()) network.http();
}

McpClient::RequestPointer McpClient::make_request(std::string_view method, json::Value parameters,
                                                  bool is_idempotent) {
  auto request =
      std::make_shared<Request>(Request{++last_id_, notification(method), is_idempotent});
  request->message["id"] = request->id;
  request->message["params"] = std::move(parameters);
  return request;
}

Connector::Cancel McpClient::request(std::string_view method, json::Value parameters,
                                     bool is_idempotent, Terms terms, Done done) {
  const auto work = [this, request = make_request(method, std::move(parameters), is_idempotent)](
                        Done answered) -> Abort {
    request->done = std::move(answered);
    requests_.emplace(request->id, request);
    dispatch(request);
    return [this, request] { return abort(*request); };
  };
  return gate_.submit(terms, work, std::move(done));
}

void McpClient::dispatch(const RequestPointer& request) {
  if (!session_) return open();
  if (session_->is_open) send(request, session_);
}

void McpClient::send(const RequestPointer& request, const SessionPointer& session) {
  request->session = session;
  const auto on_end = [this, id = request->id](McpTransport::Ending ending) {
    const RequestPointer unanswered = requests_.at(id);
    if (!ending.was_turned_away || std::exchange(unanswered->was_turned_away, true))
      return answer(id, Answer::of(std::move(*ending.fault)));
    unanswered->abort = {};
    unanswered->session = {};
    dispatch(unanswered);
  };
  request->abort = session->transport->send(request->message, request->is_idempotent, on_end);
}

bool McpClient::abort(Request& request) {
  const bool may_have_arrived = requests_.erase(request.id) > 0 && request.abort && request.abort();
  if (may_have_arrived) {
    json::Value message = notification("notifications/cancelled");
    message["params"] = {{"requestId", request.id}, {"reason", "it is no longer awaited"}};
    request.session->transport->send(message, true, {});
  }
  return may_have_arrived;
}

void McpClient::answer(std::int64_t id, Answer answer) {
  const auto entry = requests_.extract(id);
  if (entry.empty()) return;
  Request& request = *entry.mapped();
  if (request.abort) request.abort();
  request.done(std::move(answer));
}

void McpClient::open() {
  session_ = std::make_shared<Session>();
  const std::weak_ptr<Session> weak = session_;
  McpTransport::Listener listener{[this, weak](const json::Value& message) {
                                    if (const SessionPointer session = weak.lock())
                                      receive(*session, message);
                                  },
                                  [this, weak] {
                                    if (!session_ || session_ != weak.lock()) return;
                                    session_->is_broken = true;
                                    if (session_->is_open) retire_session();
                                  }};
  const auto give_up_at = [this](Instant when, const std::string& why) {
    opening_alarm_ =
        network_.loop.set_alarm(when, [this, why] { fail_opening({"unreachable", why}); });
  };
  try {
    session_->transport =
        server_.command.empty()
            ? open_streamable_http(server_, secrets_, network_, std::move(listener))
            : open_stdio(server_, secrets_, network_.loop, std::move(listener));
  } catch (const std::system_error& error) {
    return give_up_at(now(), fmt::format("{} cannot be started: {}: {}", server_.name,
                                         server_.command.front(), error.what()));
  }
  give_up_at(now() + time_to_open, server_.name + " did not answer 'initialize'");

  const RequestPointer greeting =
      make_request("initialize",
                   {{"protocolVersion", json::rpc::mcp_versions.front()},
                    {"capabilities", json::Value::object()},
                    {"clientInfo", {{"name", "tenet"}, {"version", TENET_VERSION}}}},
                   true);
  greeting->done = [this, session = session_](const Answer& answer) {
    if (session == session_) complete_opening(session, answer);
  };
  requests_.emplace(greeting->id, greeting);
  send(greeting, session_);
}

void McpClient::complete_opening(const SessionPointer& session, const Answer& answer) {
  if (answer.fault) return fail_opening(*answer.fault);
  const std::string version(json::text_of(json::member(*answer.value, "protocolVersion")));
  if (std::ranges::count(json::rpc::mcp_versions, version) == 0)
    return fail_opening({"unreachable", fmt::format("{} speaks version '{}' of MCP, and Tenet {}",
                                                    server_.name, quote(version, secrets_),
                                                    fmt::join(json::rpc::mcp_versions, ", "))});
  session->transport->set_version(version);
  session->transport->send(
      notification("notifications/initialized"), true,
      [this, weak = std::weak_ptr(session)](const McpTransport::Ending& ending) {
        if (!session_ || session_ != weak.lock()) return;
        if (ending.fault || session_->is_broken)
          return fail_opening(
              ending.fault.value_or(Fault{"unreachable", server_.name + " exited at once"}));
        network_.loop.cancel(opening_alarm_);
        session_->is_open = true;
        for (const auto& [id, request] : requests_)
          if (!request->session) send(request, session_);
      });
}

void McpClient::fail_opening(Fault fault) {
  network_.loop.cancel(opening_alarm_);
  fault.may_have_happened = false;
  std::vector<std::int64_t> stranded;
  for (const auto& [id, request] : requests_)
    if (!request->session || request->session == session_) stranded.push_back(id);
  retire_session();
  for (const std::int64_t id : stranded) answer(id, Answer::of(fault));
}

// Its transport may be the caller, so it lives on until that has returned.
void McpClient::retire_session() {
  network_.loop.post([retired = std::exchange(session_, {})] {});
}

void McpClient::receive(Session& session, const json::Value& message) {
  if (message.is_array()) {
    for (const json::Value& part : message) receive(session, part);
    return;
  }
  const json::Value& id = json::member(message, "id");
  if (const json::Value& method = json::member(message, "method"); !method.is_null()) {
    if (id.is_null()) return;
    const json::Value reply =
        method == "ping" ? json::rpc::success(id, json::Value::object())
                         : json::rpc::failure(id, json::rpc::method_not_found, "Method not found");
    session.transport->send(reply, true, {});
    return;
  }
  const auto asked =
      id.is_number_integer() ? requests_.find(id.get<std::int64_t>()) : requests_.end();
  if (asked == requests_.end() || asked->second->session.get() != &session) return;
  const json::Value& error = json::member(message, "error");
  if (error.is_null()) return answer(asked->first, Answer::of(json::member(message, "result")));
  const std::string said =
      quote(std::string(json::text_of(json::member(error, "message"))), secrets_);
  answer(asked->first,
         Answer::of(Fault{"action_failed", fmt::format("{} refused: {}", server_.name, said)}));
}

void McpClient::close() {
  const auto closed = std::make_shared<std::promise<void>>();
  network_.loop.post([this, closed] {
    if (!session_ || !session_->transport) return closed->set_value();
    session_->transport->close([closed] { closed->set_value(); });
  });
  closed->get_future().wait();
}

}  // namespace tenet::connect
