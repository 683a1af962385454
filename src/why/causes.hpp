// Which of the entries that led to one are worth telling as its causes.
#pragma once

#include "why/trace.hpp"

namespace tenet::why {

std::vector<const Entry*> causes_of(const Trace& trace, const Entry& entry);

}  // namespace tenet::why
