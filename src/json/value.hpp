// JSON text from and to the outside. To look into a value, include <nlohmann/json.hpp> too.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <stdexcept>
#include <string>
#include <string_view>

namespace tenet::json {

using Value = nlohmann::ordered_json;

// Outside data that is malformed or does not fit its type. The message names the place.
class Misfit : public std::runtime_error {
 public:
  using runtime_error::runtime_error;
};

inline constexpr std::size_t max_depth = 200;

// Takes linear time, which the library's own builder of ordered objects does not. Of two members
// with one name, the later counts. An integer too large for 64 bits becomes the largest that fits,
// so that it is refused if it is used, and never rounded.
Value parse(std::string_view text);
// Invalid UTF-8 becomes U+FFFD.
std::string write(const Value& value, int indent = -1);

// Null, unless `value` is an object that has a member of exactly this name.
const Value& member(const Value& value, std::string_view name);
// Empty, unless it is a string.
std::string_view text_of(const Value& value);
// The start of `text`, cut between characters, for a message.
std::string excerpt(std::string_view text, std::size_t most = 100);

}  // namespace tenet::json
