// The list builtins that backtrack. Their declarations are in lists.cpp.
#pragma once

#include "mind/call.hpp"

namespace tenet::builtins {

bool member(Call& call);
bool nth(Call& call);
bool prefix(Call& call);
bool suffix(Call& call);
bool sublist(Call& call);
bool range(Call& call);

}  // namespace tenet::builtins
