// Terms that come from outside as text.
#pragma once

#include "json/value.hpp"
#include "term/term.hpp"

namespace tenet::json {

// The term that `text` spells, if it is data: ground, with no code, expression, dotted name,
// namespace or annotation, and no integer that would be rounded. Otherwise throws `Misfit`.
Term read_data(std::string_view text);

}  // namespace tenet::json
