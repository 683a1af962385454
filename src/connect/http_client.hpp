// HTTP on the loop's thread, for any number of requests at once.
#pragma once

#include "connect/gate.hpp"

namespace tenet::connect {

struct HttpResponse {
  bool is_success() const { return !fault && status / 100 == 2; }

  std::optional<Fault> fault;  // There was no whole reply.
  int status = 0;
  std::string content_type;
  std::string session;  // `Mcp-Session-Id`.
  std::optional<std::chrono::seconds> retry_after;
  std::string body;
};

struct HttpRequest {
  const Endpoint* endpoint;  // Its headers are added, and replace those of the same name.
  std::string method;
  std::string url;
  std::vector<std::string> headers{};
  std::optional<std::string> body{};  // JSON.
  bool is_idempotent = false;
  // If set, is given a successful reply each time that its body has grown, and may take from that.
  std::function<void(HttpResponse&)> on_progress{};
};

class HttpClient {
 public:
  using Finished = std::function<void(HttpResponse)>;

  explicit HttpClient(Loop& loop);
  HttpClient(const HttpClient&) = delete;
  HttpClient& operator=(const HttpClient&) = delete;
  ~HttpClient();

  // A request that is not idempotent goes out at most once. Nothing is called after an abort.
  Abort send(HttpRequest request, Finished finished);

 private:
  class Engine;
  std::unique_ptr<Engine> engine_;
};

// For a response that is not a success.
Fault fault_of(HttpResponse response, const Endpoint& endpoint, const Secrets& secrets);

}  // namespace tenet::connect
