#include "serve/http.hpp"

#include <nlohmann/json.hpp>

#include "json/value.hpp"

namespace tenet::serve {

std::string in_lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower;
}

const std::string* Request::header(std::string_view name) const {
  for (const auto& [each, value] : headers)
    if (each == name) return &value;
  return nullptr;
}

const std::string* Request::parameter(std::string_view name) const {
  const auto found = query.find(name);
  return found != query.end() ? &found->second : nullptr;
}

Response Refusal::response() const {
  Response response{status, json::write({{"error", {{"code", code}, {"message", what()}}}}) + "\n"};
  if (status == 401) response.headers.emplace_back("WWW-Authenticate", "Bearer");
  if (status == 429 || status == 503) response.headers.emplace_back("Retry-After", "1");
  return response;
}

}  // namespace tenet::serve
