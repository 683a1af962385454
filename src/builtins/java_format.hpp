#pragma once

#include <span>
#include <string>

#include "mind/call.hpp"

namespace tenet::builtins {

// Fills in a format of `java.util.Formatter`: `%[index$][flags][width][.precision]conversion`.
// A malformed one, or a value that does not suit its conversion, is an error of `call`.
std::string java_format(const Call& call, std::string_view format, std::span<const Term> values);

}  // namespace tenet::builtins
