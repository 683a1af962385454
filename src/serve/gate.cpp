#include "serve/gate.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tenet::serve {
namespace {

// The port does not count, since it may be forwarded.
std::string host_in(std::string_view authority) {
  const std::size_t last = authority.find_last_not_of("0123456789");
  const bool has_port = last != std::string_view::npos && authority[last] == ':';
  return in_lower_case(has_port ? authority.substr(0, last) : authority);
}

// Takes as long wherever they differ.
bool is_same_secret(std::string_view given, std::string_view secret) {
  volatile bool differs = given.size() != secret.size();
  for (std::size_t i = 0; i < given.size(); ++i)
    differs = (static_cast<int>(differs) | (given[i] ^ secret[i % secret.size()])) != 0;
  return !differs;
}

}  // namespace

void RateLimit::take() {
  const auto now = std::chrono::steady_clock::now();
  const std::chrono::duration<double> passed = now - std::exchange(filled_, now);
  left_ = std::min(per_second_, left_ + passed.count() * per_second_);
  if (left_ < 1)
    throw Refusal(429, "rate_limit", fmt::format("the limit is {} requests a second", per_second_));
  --left_;
}

Gate::Gate(std::string token, const std::vector<std::string>& hosts, double requests_per_second)
    : rate(requests_per_second), token_(std::move(token)), public_rate_(requests_per_second) {
  for (const std::string& host : hosts) allow_host(host);
}

void Gate::allow_host(std::string_view authority) { hosts_.push_back(host_in(authority)); }

void Gate::admit(const Request& request, bool needs_token) {
  check_host_and_origin(request);
  if (!needs_token) return public_rate_.take();
  if (!has_token(request))
    throw Refusal(401, "unauthorized", "send the server's token as 'Authorization: Bearer TOKEN'");
}

// A web page can make a browser call the server, under its own name too, by rebinding that name.
void Gate::check_host_and_origin(const Request& request) const {
  const std::string* host = request.header("host");
  if (std::ranges::count(request.headers, "host", &Headers::value_type::first) != 1)
    throw Refusal(400, "bad_request", "a request needs one Host header");
  if (std::ranges::count(hosts_, host_in(*host)) == 0)
    throw Refusal(403, "forbidden_host", "the Host is no name of this server; see --allow-host");
  for (const auto& [name, value] : request.headers) {
    if (name != "origin") continue;
    const std::string origin = in_lower_case(value);
    if (origin != "http://" + in_lower_case(*host) && origin != "https://" + in_lower_case(*host))
      throw Refusal(403, "forbidden_origin", "pages of another origin may not call this server");
  }
}

bool Gate::has_token(const Request& request) const {
  constexpr std::string_view scheme = "bearer ";
  const std::string* header = request.header("authorization");
  if (header == nullptr || in_lower_case(header->substr(0, scheme.size())) != scheme) return false;
  const std::size_t start = std::min(header->find_first_not_of(' ', scheme.size()), header->size());
  return is_same_secret(std::string_view(*header).substr(start), token_);
}

void refuse_secrets_in(std::string text, const connect::Secrets& secrets) {
  if (secrets.scrub(text))
    throw Refusal(422, "holds_secret", "the input holds the token, or a secret of tenet.toml");
}

}  // namespace tenet::serve
