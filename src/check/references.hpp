// Goals that have no plan, and beliefs that nothing adds. Where something that cannot be seen may
// supply them, only a likely typo is reported.
#pragma once

#include "check/cast.hpp"

namespace tenet::checker {

// Reports each name once per file. Code that several members share is reported only if it works
// for none of them.
void check_references(const Cast& cast, Problems& problems);

}  // namespace tenet::checker
