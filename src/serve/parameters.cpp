#include "serve/parameters.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace tenet::serve {

json::Value body_of(const Request& request) {
  try {
    return json::parse(request.body);
  } catch (const json::Misfit& misfit) {
    throw Refusal(400, "bad_json", misfit.what());
  }
}

bool flag_in(const Request& request, std::string_view name) {
  const std::string* value = request.parameter(name);
  if (value == nullptr || *value == "false" || *value == "0") return false;
  if (value->empty() || *value == "true" || *value == "1") return true;
  throw Refusal(400, "bad_request", fmt::format("{} is true or false", name));
}

std::string text_in(const Request& request, std::string_view name) {
  const std::string* value = request.parameter(name);
  return value != nullptr ? *value : "";
}

std::size_t count_in(const Request& request, std::string_view name) {
  const std::string* value = request.parameter(name);
  const std::int64_t count = value != nullptr ? number_or<std::int64_t>(-1, *value) : 0;
  if (count < 0)
    throw Refusal(400, "bad_request", fmt::format("{} is a whole number, 0 or more", name));
  return static_cast<std::size_t>(count);
}

}  // namespace tenet::serve
