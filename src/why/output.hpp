// A report for a terminal, and for tools.
#pragma once

#include "why/answer.hpp"
#include "why/sources.hpp"

namespace tenet::why {

std::string to_text(const Report& report, SourceFiles& sources);
std::string to_json(const Report& report, SourceFiles& sources);

}  // namespace tenet::why
