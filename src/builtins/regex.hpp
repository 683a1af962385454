// Java's regular expressions, run by PCRE2. A pattern that is malformed or has no translation
// throws a StepError, and so does a search that takes too many steps.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "term/term.hpp"

namespace tenet::builtins {

bool matches_whole(std::string_view pattern, std::string_view text);

// In `replacement`, `$1` and `${name}` stand for groups, and `\` quotes the next character.
Term replace_all(std::string_view pattern, std::string_view text, std::string_view replacement);

enum class LetterCase : std::uint8_t { Lower, Upper };

// Maps valid UTF-8 letter by letter. It is here because PCRE2 holds the Unicode tables.
std::string fold_letters(std::string_view text, LetterCase wanted);

}  // namespace tenet::builtins
