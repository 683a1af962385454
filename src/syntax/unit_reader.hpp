#pragma once

#include "syntax/locate.hpp"

namespace tenet::syntax {

// Reads a file's clauses into `space` (none: the default), carrying out its directives, and going
// on after each error with the next clause.
Unit read_unit(Loader& loader, FoundSource source, const Term& space, Problems& problems);

}  // namespace tenet::syntax
