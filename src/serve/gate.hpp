// Who may ask, and how often. It is used on the network's thread only.
#pragma once

#include <chrono>

#include "connect/secrets.hpp"
#include "serve/http.hpp"

namespace tenet::serve {

// Lets so many through in a second, and a second's worth at once.
class RateLimit {
 public:
  explicit RateLimit(double per_second) : per_second_(per_second), left_(per_second) {}

  // Throws `Refusal`.
  void take();

 private:
  double per_second_;
  double left_;
  std::chrono::steady_clock::time_point filled_ = std::chrono::steady_clock::now();
};

class Gate {
 public:
  // `hosts` are the names by which the server may be called, besides those of the loopback.
  Gate(std::string token, const std::vector<std::string>& hosts, double requests_per_second);

  // A request that `needs_token` is one that is not public. Throws `Refusal`.
  void admit(const Request& request, bool needs_token);
  void allow_host(std::string_view authority);

  RateLimit rate;

 private:
  void check_host_and_origin(const Request& request) const;
  bool has_token(const Request& request) const;

  std::string token_;
  std::vector<std::string> hosts_{"127.0.0.1", "localhost", "[::1]"};
  // Apart, so that strangers cannot use up what is meant for clients.
  RateLimit public_rate_;
};

// Throws `Refusal` if `text` holds one, which would then be shown and stored.
void refuse_secrets_in(std::string text, const connect::Secrets& secrets);

}  // namespace tenet::serve
