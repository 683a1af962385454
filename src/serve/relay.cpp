#include "serve/relay.hpp"

#include <fmt/format.h>

#include "cluster/net/survey.hpp"
#include "runtime/runtime.hpp"
#include "serve/api.hpp"
#include "serve/parameters.hpp"
#include "serve/relayed_tools.hpp"

namespace tenet::serve {
namespace {

const std::string request_topic = "request";
constexpr std::size_t max_errands = 10'000;
// Well past the time in which the partitions of a dead node are taken over.
constexpr std::chrono::seconds patience_for_move{10};
// Past the time for which a node waits for a busy agent.
constexpr std::chrono::seconds patience_for_node{35};
constexpr int ticks_for_last_answers = 5;

// MessagePack, since a request need not be UTF-8.
std::string packed(const Value& value) {
  std::string bytes;
  Value::to_msgpack(value, bytes);
  return bytes;
}

// Of the headers, only the key goes along: not the token.
std::string packed(const Request& request) {
  const std::string* key = request.header("idempotency-key");
  return packed(Value::array({request.method, request.target, request.path, request.query,
                              key != nullptr ? Value(*key) : Value(), request.body,
                              request.partition ? Value(*request.partition) : Value()}));
}

std::string packed(const Response& response) {
  return packed(Value::array({response.status, response.body, response.headers}));
}

Request unpacked_request(const std::string& bytes) {
  const Value parts = Value::from_msgpack(bytes);
  Request request{parts.at(0), parts.at(1), parts.at(2), parts.at(3), {}, parts.at(5)};
  if (!parts.at(4).is_null()) request.headers.emplace_back("idempotency-key", parts.at(4));
  if (!parts.at(6).is_null()) request.partition = parts.at(6).get<Partition>();
  return request;
}

std::optional<Response> unpacked_response(const std::string& bytes) {
  try {
    const Value parts = Value::from_msgpack(bytes);
    return Response{.status = parts.at(0), .body = parts.at(1), .headers = parts.at(2)};
  } catch (const Value::exception&) {
    return std::nullopt;
  }
}

std::chrono::milliseconds wait_in(const Request& request) {
  const double seconds = number_or(0.0, text_in(request, "wait"));
  return seconds > 0 && seconds <= longest_patience.count() ? patience_of(seconds)
                                                            : std::chrono::milliseconds();
}

bool may_repeat(const Request& request) {
  return request.method == "GET" || request.header("idempotency-key") != nullptr;
}

}  // namespace

Job::Outcome outcome_of(const Response& response) {
  Value value = Value::parse(response.body, nullptr, false);
  if (response.status < 300) return value;
  const Value& message = json::member(json::member(value, "error"), "message");
  return Refusal(response.status, "refused", std::string(json::text_of(message)));
}

Relay::Relay(Api& api, const std::vector<Route>& table)
    : api_(api), membership_(*api.membership), table_(table) {
  membership_.fabric.answer(
      request_topic, [this](std::string question, const cluster::Fabric::Answer& answer) {
        const Respond respond = [answer](const Response& response) { answer(packed(response)); };
        if (is_closed_) return respond(moving().response());
        api_.network.post([this, question = std::move(question), respond] {
          try {
            serve_here(unpacked_request(question), respond);
          } catch (const Value::exception& error) {
            respond(Refusal(500, "internal_error", error.what()).response());
          }
        });
      });
  membership_.fabric.answer(cluster::figures_topic, [this](const std::string& /*question*/,
                                                           const cluster::Fabric::Answer& answer) {
    api_.network.post([this, answer] { answer_figures(answer); });
  });
}

void Relay::answer_figures(const cluster::Fabric::Answer& answer) {
  api_.runtime.post([this, answer](Runtime& /*runtime*/) {
    if (is_closed_) return;
    answer(json::write({{"address", api_.address}, {"backlog", membership_.node.backlog()}}));
  });
}

const Route* Relay::route_for(const Request& request) const {
  const Route* found = find_route(table_, request);
  return found != nullptr ? found : find_route(tool_routes(), request);
}

void Relay::serve_here(Request request, const Respond& respond) {
  const Route* route = route_for(request);
  if (route == nullptr) return respond(without_route(table_, request));
  try {
    serve(api_, *route, std::move(request), respond);
  } catch (const Refusal& refusal) {
    respond(refusal.response());
  }
}

void Relay::pass_on(const Route& route, Request request, Respond respond) {
  if (route.reach == Route::Reach::All) return send_to_all(std::move(request), std::move(respond));
  const Partition partition = membership_.partition_of(
      request.path.front() == "agents" ? request.path[1] : text_in(request, "agent"));
  send(partition, std::move(request), std::move(respond));
}

void Relay::send(Partition partition, Request request, Respond respond) {
  request.partition = partition;
  begin(std::move(request), std::move(respond));
}

void Relay::send_to_all(Request request, Respond respond) {
  begin(std::move(request), std::move(respond));
}

void Relay::begin(Request request, Respond respond) {
  if (errands_.size() >= max_errands) return respond(queue_full().response());
  const auto errand = std::make_shared<Errand>(Errand{std::move(request), std::move(respond)});
  errand->ends_waiting = Steady::now() + wait_in(errand->request);
  errands_.insert(errand);
  attempt(errand);
}

void Relay::attempt(const Held& errand) {
  if (is_closed_) return give_up(errand);
  Request& request = errand->request;
  if (errand->has_been_tried && wait_in(request).count() > 0) {
    const std::chrono::duration<double> left = errand->ends_waiting - Steady::now();
    request.query["wait"] = fmt::format("{:.3f}", std::max(left.count(), 0.0));
  }
  const auto roster = membership_.fabric.roster();
  if (!membership_.fabric.is_in_touch()) return errand->try_again();
  if (!request.partition) return attempt_at_all(errand, *roster);
  const cluster::NodeId& holder = roster->holders[*request.partition];
  if (holder.empty()) return errand->try_again();
  errand->may_have_acted = errand->may_have_acted || request.method != "GET";
  ask(holder, *roster, request,
      [this, errand](std::optional<Response> reply) { take_reply(errand, std::move(reply)); });
}

void Relay::ask(const cluster::NodeId& node, const cluster::Roster& roster, const Request& request,
                Replied replied) {
  if (node == roster.self) return serve_here(request, replied);
  membership_.fabric.ask(node, request_topic, packed(request), wait_in(request) + patience_for_node,
                         [this, replied = std::move(replied)](std::optional<std::string> answer,
                                                              bool may_have_arrived) {
                           if (!may_have_arrived) answer = packed(moving().response());
                           api_.network.post([replied, answer = std::move(answer)] {
                             replied(answer ? unpacked_response(*answer) : std::nullopt);
                           });
                         });
}

void Relay::take_reply(const Held& errand, std::optional<Response> reply) {
  Request& request = errand->request;
  if (!reply || reply->status == 503) {
    const Value refusal = reply ? Value::parse(reply->body, nullptr, false) : Value();
    const bool is_unsure =
        !reply || json::member(json::member(refusal, "error"), "code") == "outcome_unknown";
    errand->is_unsure = errand->is_unsure || (is_unsure && request.method != "GET");
    errand->may_have_acted = errand->is_unsure;
    return errand->is_unsure && !may_repeat(request) ? give_up(errand) : errand->try_again();
  }
  if (errand->accepted && reply->status == 200) {
    errand->accepted->body = std::move(reply->body);
    reply = errand->accepted;
  }
  // A node that hands a partition over stops waiting for its goals, and the next one goes on.
  if (reply->status < 300 && Steady::now() < errand->ends_waiting) {
    const Value goal = Value::parse(reply->body, nullptr, false);
    if (json::member(goal, "ended") == false) {
      request = {.method = "GET",
                 .path = {"agents", goal["agent"], "goals", goal["id"]},
                 .query = request.query,
                 .partition = request.partition};
      errand->accepted = std::move(reply);
      return errand->try_again();
    }
  }
  finish(errand, *std::move(reply));
}

void Relay::attempt_at_all(const Held& errand, const cluster::Roster& roster) {
  const std::set<cluster::NodeId> holders(roster.holders.begin(), roster.holders.end());
  if (holders.contains({})) return errand->try_again();
  const auto parts = std::make_shared<std::vector<Value>>();
  for (const cluster::NodeId& node : holders) {
    ask(node, roster, errand->request,
        [this, errand, parts, count = holders.size()](std::optional<Response> reply) {
          if (reply && reply->status != 200 && reply->status != 503)
            return finish(errand, *std::move(reply));
          parts->push_back(reply ? Value::parse(reply->body, nullptr, false) : Value());
          if (parts->size() == count) merge(errand, std::move(*parts));
        });
  }
}

// A partition that moved meanwhile would be there twice, or not at all.
void Relay::merge(const Held& errand, std::vector<Value> parts) {
  std::multiset<Partition> covered;
  for (const Value& part : parts)
    for (const Value& partition : json::member(part, "partitions"))
      covered.insert(partition.get<Partition>());
  const auto is_answer = [](const Value& part) { return part.contains("partitions"); };
  if (covered.size() != membership_.partitions ||
      std::ranges::adjacent_find(covered) != covered.end() ||
      !std::ranges::all_of(parts, is_answer))
    return errand->try_again();
  const Value whole = route_for(errand->request)->merge(errand->request, parts);
  finish(errand, {.body = json::write(whole) + "\n"});
}

void Relay::tick() {
  if (is_closed_) ++ticks_since_closing_;
  const Steady::time_point now = Steady::now();
  for (const Held& errand : std::vector(errands_.begin(), errands_.end())) {
    if (ticks_since_closing_ > ticks_for_last_answers) {
      give_up(errand);
    } else if (std::exchange(errand->is_due, false)) {
      now < errand->ends_waiting + patience_for_move ? attempt(errand) : give_up(errand);
    }
  }
}

void Relay::give_up(const Held& errand) {
  if (errand->accepted) return finish(errand, *errand->accepted);
  if (errand->may_have_acted)
    return finish(errand, Refusal(503, "outcome_unknown",
                                  "the agent's node went out of reach before it had answered")
                              .response());
  finish(errand, (is_closed_ ? stopping() : moving()).response());
}

void Relay::finish(const Held& errand, Response response) {
  if (errands_.erase(errand) > 0) errand->respond(std::move(response));
}

}  // namespace tenet::serve
