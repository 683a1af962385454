// MCP's Streamable HTTP transport. Each message is a POST, whose reply is JSON or a stream of
// events. A stream that ends before its answer is resumed with a GET; the POST is never repeated.
#include <fmt/format.h>

#include <boost/algorithm/string/predicate.hpp>
#include <nlohmann/json.hpp>

#include "connect/event_stream.hpp"
#include "connect/mcp_transport.hpp"

namespace tenet::connect {
namespace {

constexpr std::chrono::milliseconds shortest_reconnection{10};
constexpr std::chrono::seconds time_to_close{1};

bool is_stream(const HttpResponse& response) {
  return boost::istarts_with(response.content_type, "text/event-stream");
}

class HttpTransport final : public McpTransport,
                            public std::enable_shared_from_this<HttpTransport> {
 public:
  HttpTransport(const McpServer& server, const Secrets& secrets, Network& network,
                Listener listener)
      : server_(server),
        secrets_(secrets),
        loop_(network.loop),
        http_(network.http()),
        listener_(std::move(listener)) {}

  Abort send(const json::Value& message, bool is_idempotent, OnEnd on_end) override {
    const auto exchange = std::make_shared<Exchange>(
        Exchange{std::move(on_end), message.contains("id") && message.contains("method")});
    HttpRequest request = request_for("POST", is_idempotent);
    request.body = json::write(message);
    perform(exchange, std::move(request));
    return [&loop = loop_, exchange] {
      exchange->is_over = true;
      exchange->on_end = {};
      loop.cancel(exchange->alarm);
      return exchange->abort() || exchange->is_resumed;
    };
  }

  void set_version(std::string_view version) override { version_ = version; }

  void close(std::function<void()> closed) override {
    if (session_.empty()) return closed();
    // Whichever comes first cancels the other.
    const auto alarm = std::make_shared<Loop::Alarm>();
    const Abort abort = http_.send(request_for("DELETE", true),
                                   [&loop = loop_, alarm, closed](const HttpResponse& /*any*/) {
                                     loop.cancel(*alarm);
                                     closed();
                                   });
    *alarm = loop_.set_alarm(now() + time_to_close, [abort, closed] {
      abort();
      closed();
    });
  }

 private:
  struct Exchange {
    OnEnd on_end;
    bool is_request;
    EventStream events{};
    Abort abort{};
    Loop::Alarm alarm{};
    bool is_resumed = false;
    bool is_over = false;
  };
  using Pointer = std::shared_ptr<Exchange>;

  HttpRequest request_for(std::string method, bool is_idempotent) const {
    HttpRequest request{.endpoint = &server_,
                        .method = std::move(method),
                        .url = server_.url,
                        .headers = {"Accept: application/json, text/event-stream"},
                        .is_idempotent = is_idempotent};
    if (!session_.empty()) request.headers.push_back("Mcp-Session-Id: " + session_);
    if (!version_.empty()) request.headers.push_back("MCP-Protocol-Version: " + version_);
    return request;
  }

  void perform(const Pointer& exchange, HttpRequest request) {
    request.on_progress = [self = shared_from_this(), exchange](HttpResponse& response) {
      if (self->version_.empty() && !response.session.empty()) self->session_ = response.session;
      if (!is_stream(response)) return;
      for (std::string& data : exchange->events.take(response.body)) self->deliver(std::move(data));
    };
    exchange->abort = http_.send(std::move(request),
                                 [self = shared_from_this(), exchange](HttpResponse response) {
                                   self->conclude(exchange, std::move(response));
                                 });
  }

  void deliver(std::string text) { listener_.on_message(*Answer::of_text(std::move(text)).value); }

  void conclude(const Pointer& exchange, HttpResponse response) {
    if (response.is_success() && !is_stream(response)) deliver(response.body);
    if (exchange->is_over || !exchange->on_end) return;
    if (response.is_success() && !exchange->is_request) return exchange->on_end({});
    const bool was_streaming = response.status / 100 == 2 && is_stream(response) &&
                               (!response.fault || response.fault->kind == "unreachable");
    if (was_streaming && !exchange->events.last_id.empty()) return resume(exchange);

    // A server that has forgotten the session should say 404, and many say 400.
    const int status = response.status;
    if (!session_.empty() && (status == 404 || status == 400)) listener_.on_broken();
    Fault fault = response.is_success()
                      ? Fault{"unreachable", server_.name + " ended its reply with no answer", true}
                      : fault_of(std::move(response), server_, secrets_);
    fault.may_have_happened |= exchange->is_resumed;
    std::exchange(exchange->on_end,
                  {})({fault, status == 404 && !session_.empty() && !exchange->is_resumed});
  }

  void resume(const Pointer& exchange) {
    exchange->is_resumed = true;
    exchange->events.restart();
    exchange->alarm =
        loop_.set_alarm(now() + std::max(exchange->events.retry, shortest_reconnection),
                        [self = shared_from_this(), exchange] {
                          HttpRequest request = self->request_for("GET", true);
                          request.headers.push_back("Last-Event-ID: " + exchange->events.last_id);
                          self->perform(exchange, std::move(request));
                        });
  }

  const McpServer& server_;
  const Secrets& secrets_;
  Loop& loop_;
  HttpClient& http_;
  Listener listener_;
  std::string session_;
  std::string version_;  // Empty until the server has answered `initialize`.
};

}  // namespace

std::shared_ptr<McpTransport> open_streamable_http(const McpServer& server, const Secrets& secrets,
                                                   Network& network,
                                                   McpTransport::Listener listener) {
  return std::make_shared<HttpTransport>(server, secrets, network, std::move(listener));
}

}  // namespace tenet::connect
