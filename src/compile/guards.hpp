#pragma once

#include "compile/assembler.hpp"

namespace tenet {

// From the constants in a trigger's literal, and from comparisons such as `N > 0` that open the
// context. If a rejection has to be `explained`, only equality counts.
std::vector<Guard> find_guards(const Plan& plan, const Term& literal, const Located& context,
                               bool explained);

}  // namespace tenet
