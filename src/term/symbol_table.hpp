#pragma once

#include "term/term.hpp"

namespace tenet {

// Drops a reference to a counted symbol, and frees it with the last.
void release_symbol(Symbol* symbol);

}  // namespace tenet
