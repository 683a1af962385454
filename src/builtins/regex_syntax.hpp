#pragma once

#include <string>
#include <string_view>

namespace tenet::builtins {

// Respells a Java pattern for PCRE2. What both read alike is copied, and what PCRE2 refuses is left
// for it to report.
std::string translate_pattern(std::string_view java);

[[noreturn]] void reject_pattern(std::string_view pattern, std::string_view reason);

}  // namespace tenet::builtins
