#pragma once

#include <string_view>

#include "term/term.hpp"

namespace tenet {

// What `parse_term` would give, several times faster, if the text is made of nothing but numbers,
// strings, bare names, arguments and lists. None for any other text, whether valid or not.
Term read_plain_data(std::string_view text);

}  // namespace tenet
