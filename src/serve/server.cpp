#include "serve/server.hpp"

#include <fmt/format.h>

#include <csignal>

#include "connect/config.hpp"
#include "json/rpc.hpp"
#include "runtime/diagnostics.hpp"
#include "runtime/runtime.hpp"
#include "serve/api.hpp"
#include "serve/gate.hpp"
#include "serve/mcp.hpp"
#include "serve/routes.hpp"
#include "serve/stdio.hpp"
#include "why/stored.hpp"

namespace tenet::serve {
namespace {

// A shorter one may well occur in honest input.
constexpr std::size_t min_telling_secret = 12;
// Every start pays for reading them.
constexpr std::uint64_t max_events_recalled = 20'000;

Settings with_token(Settings settings) {
  if (settings.token.empty()) settings.token = random_hex(48);
  if (!std::ranges::all_of(settings.token, [](char c) { return c > ' ' && c <= '~'; }))
    throw_usage_error("TENET_TOKEN cannot be sent in a header",
                      "use ASCII letters, digits and punctuation, without spaces or line breaks");
  return settings;
}

}  // namespace

void Api::publish_events() {
  if (runtime.was_fenced()) events.drop_staged();
  if (!events.publish()) return;
  relayed_events ? relayed_events->wake() : network.wake_streams();
}

struct Server::Parts {
  explicit Parts(Settings given)
      : has_own_token(given.token.empty()),
        settings(with_token(std::move(given))),
        gate(settings.token, settings.allowed_hosts, settings.requests_per_second),
        network(
            {.admit = [this](const Request& request) { admit(request); },
             .serve = [this](Request request,
                             Respond respond) { route(std::move(request), std::move(respond)); },
             .count_refused =
                 [this](int status) { api->metrics.count_request("", "", status, {}); },
             .tick = [this] { tick(); }}) {}

  void admit(const Request& request);
  void route(Request request, Respond respond);
  void tick();
  void receive_line(const std::optional<std::string>& line);
  void recall_events();
  void hear(const Transition& entry);

  bool has_own_token;
  Settings settings;
  Gate gate;
  std::string address;
  std::vector<Route> table{routes().begin(), routes().end()};
  std::optional<Stdio> stdio;
  Network network;
  std::optional<Api> api;
};

void Server::Parts::admit(const Request& request) {
  const Route* found = find_route(table, request);
  gate.admit(request, found == nullptr || !found->is_public);
}

void Server::Parts::route(Request request, Respond respond) {
  const Route* found = find_route(table, request);
  const Respond counted = [this, found, respond = std::move(respond),
                           began = std::chrono::steady_clock::now()](Response response) {
    api->metrics.count_request(found != nullptr ? found->method : "",
                               found != nullptr ? found->path : "", response.status,
                               std::chrono::steady_clock::now() - began);
    respond(std::move(response));
  };
  if (found == nullptr) return counted(without_route(table, request));
  try {
    if (!found->is_public) {
      gate.rate.take();
      for (const std::string& segment : request.path) refuse_secrets_in(segment, api->secrets);
      refuse_secrets_in(request.target, api->secrets);
      refuse_secrets_in(request.body, api->secrets);
    }
    if (api->relay && found->reach != Route::Reach::Node)
      return api->relay->pass_on(*found, std::move(request), counted);
    serve(*api, *found, std::move(request), counted);
  } catch (const Refusal& refusal) {
    counted(refusal.response());
  }
}

void Server::Parts::tick() {
  api->dispatcher.tick();
  if (!api->relay) return;
  api->relay->tick();
  api->relayed_events->tick();
}

// Whoever started the process needs no token, and the pipe sets the pace.
void Server::Parts::receive_line(const std::optional<std::string>& line) {
  const auto reply = [this](const McpReply& each) { stdio->answer(each.text); };
  if (line) return receive_mcp(*api, *line, {.bytes = line->size()}, reply);
  reply(refuse_mcp(json::rpc::invalid_request,
                   fmt::format("a message may have {} bytes", max_body_bytes)));
}

// So that a reader resumes, and `why` remembers, across a restart.
void Server::Parts::recall_events() {
  const std::uint64_t last = api->runtime.system.entries();
  std::uint64_t last_lost = last;
  const auto keep = [&](std::uint64_t seq, const std::string& agent, std::string line) {
    last_lost = std::min(last_lost, seq - 1);
    api->events.stage(std::make_shared<const Event>(seq, agent, std::move(line)));
  };
  if (durable::Archive* archive = api->runtime.archive())
    why::read_stored_lines(*archive, keep, last - std::min(last, max_events_recalled) + 1);
  api->events.publish();
  api->events.begin(api->runtime.run_id().substr(0, 8), last_lost);
}

void Server::Parts::hear(const Transition& entry) {
  api->metrics.count_entry(entry);
  if (const std::string* goal = api->goals.hear(entry)) api->dispatcher.notice_end_of(*goal);
  if (api->events.stage(std::make_shared<const Event>(entry)))
    api->runtime.after_next_commit([this] { api->publish_events(); });
}

Server::Server(Settings settings) : parts_(std::make_unique<Parts>(std::move(settings))) {
  Parts& self = *parts_;
  std::signal(SIGPIPE, SIG_IGN);
  if (self.settings.speaks_on_stdio) self.stdio.emplace();
  if (!self.settings.listen) return;
  const Network::Address address = self.network.bind(*self.settings.listen);
  if (!address.is_loopback && self.settings.allowed_hosts.empty())
    throw_usage_error(fmt::format("{} can be reached from other machines, and without TLS",
                                  *self.settings.listen),
                      "if that is meant, give the name by which they call: --allow-host NAME");
  if (address.is_loopback) self.gate.allow_host(address.text);
  self.address = address.text;
}

Server::~Server() = default;

void Server::attach(World& world, const Membership* membership) {
  Parts& self = *parts_;
  Runtime& runtime = runtime_of(world);
  runtime.awaits_input = true;
  self.api.emplace(runtime, self.network, self.settings, membership);
  self.api->address = self.address;
  if (membership != nullptr) {
    self.api->events.begin(random_hex(8), 0);
    self.api->relay.emplace(*self.api, self.table);
    self.api->relayed_events.emplace(*self.api);
  } else {
    self.recall_events();
  }
  runtime.listen(TraceLevel::Declared, [&self](const Transition& entry) { self.hear(entry); });
}

void Server::add_routes(const std::vector<Route>& more) {
  parts_->table.insert(parts_->table.end(), more.begin(), more.end());
}

std::string Server::link_to(std::string_view path) const {
  const Parts& self = *parts_;
  return fmt::format("http://{}{}{}", self.address, path,
                     self.has_own_token ? "#token=" + self.settings.token : "");
}

void Server::refuse_input() { parts_->api->dispatcher.takes_input = false; }

Ending Server::run(const std::function<Ending()>& drive) {
  start();
  Ending ending{};
  try {
    ending = drive();
  } catch (...) {
    stop();
    throw;
  }
  stop();
  return ending;
}

void Server::start() {
  Parts& self = *parts_;
  Runtime& runtime = self.api->runtime;
  self.api->secrets = runtime.services.config().secrets;
  self.api->secrets.add(self.settings.token);
  self.api->secrets.forget_shorter_than(min_telling_secret);
  self.network.start();
  if (self.settings.listen)
    fmt::print(stderr, "{}listening on http://{}\n",
               self.has_own_token ? "token: " + self.settings.token + "\n" : "", self.address);
  if (!self.stdio) return;
  const auto receive = [&self](std::optional<std::string> line) {
    self.network.post([&self, line = std::move(line)] { self.receive_line(line); });
  };
  self.stdio->start(receive, [&runtime] { runtime.interrupt(); });
}

void Server::stop() {
  Parts& self = *parts_;
  if (self.stdio) self.stdio->stop_reading();
  if (self.api->relay) self.api->relay->close();
  self.api->dispatcher.close();
  self.network.stop();
}

}  // namespace tenet::serve
