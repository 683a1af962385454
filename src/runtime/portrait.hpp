// An agent's state in words, for `{mind}` in a prompt.
#pragma once

#include "mind/mind.hpp"

namespace tenet {

// Its desires, intentions and fresh beliefs, one on each line. What does not fit is counted; of
// each predicate, the latest facts stay.
std::string portray(Mind& mind, std::size_t most_bytes);

}  // namespace tenet
