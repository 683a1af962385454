#pragma once

#include <string_view>

namespace tenet::builtins {

// Reads a pattern, format or template from the front.
struct Scanner {
  // As much as there is, if that is less than `count` bytes.
  std::string_view take(std::size_t count) {
    const std::string_view taken = rest.substr(0, count);
    rest.remove_prefix(taken.size());
    return taken;
  }

  std::string_view take_any_of(std::string_view bytes) {
    return take(rest.find_first_not_of(bytes));
  }

  bool accept(std::string_view prefix) {
    if (!rest.starts_with(prefix)) return false;
    rest.remove_prefix(prefix.size());
    return true;
  }

  std::string_view rest;
};

}  // namespace tenet::builtins
