// Requests and responses as plain data, so that only `network.cpp` knows the library behind them.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace tenet::serve {

// Of a body, and of a line on standard input.
inline constexpr std::size_t max_body_bytes = std::size_t{1} << 20;

std::string in_lower_case(std::string_view text);

using Headers = std::vector<std::pair<std::string, std::string>>;

struct Request {
  // Null if there is none. `name` is in lower case.
  const std::string* header(std::string_view name) const;
  const std::string* parameter(std::string_view name) const;

  std::string method;
  std::string target;             // As it was sent.
  std::vector<std::string> path;  // The segments, decoded.
  std::map<std::string, std::string, std::less<>> query;
  Headers headers;  // Their names are in lower case.
  std::string body;
  std::optional<std::uint32_t> partition{};  // On a cluster: that of the agent which it is for.
};

struct Response {
  int status = 200;
  std::string body{};
  std::string_view content_type = "application/json";
  Headers headers{};
  // If set, the body has no end. This gives its next bytes, or none for now.
  std::function<std::string()> stream{};
};

// Called once, on the network's thread.
using Respond = std::function<void(Response)>;

// A request that is turned down, and has changed nothing.
class Refusal : public std::runtime_error {
 public:
  // `id` is a literal.
  Refusal(int http_status, std::string_view id, const std::string& message)
      : runtime_error(message), status(http_status), code(id) {}

  Response response() const;

  int status;
  std::string_view code;
};

}  // namespace tenet::serve
