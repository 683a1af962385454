// Reading what a request says. These throw `Refusal`.
#pragma once

#include <charconv>

#include "json/value.hpp"
#include "serve/http.hpp"

namespace tenet::serve {

template <class Number>
Number number_or(Number otherwise, std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? number : otherwise;
}

json::Value body_of(const Request& request);
// A parameter that is left out is false, empty or zero.
bool flag_in(const Request& request, std::string_view name);
std::string text_in(const Request& request, std::string_view name);
std::size_t count_in(const Request& request, std::string_view name);

}  // namespace tenet::serve
