#pragma once

#include <fmt/core.h>

#include <stdexcept>

namespace tenet::lab {

// A bad parameter or file. The message is for the user.
class Refusal : public std::runtime_error {
 public:
  explicit Refusal(std::string_view message);
};

template <class... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  throw Refusal(fmt::format(format, std::forward<Arguments>(arguments)...));
}

}  // namespace tenet::lab
