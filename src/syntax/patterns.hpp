// Plan patterns, `{begin dg(g)} plans {end}` and the rest: goals that name a state to bring about,
// and degrees of commitment to them, spelled out as ordinary plans.
#pragma once

#include "syntax/parser.hpp"

namespace tenet::syntax {

std::vector<std::string_view> pattern_names();
bool is_pattern_name(std::string_view name);

// Rewrites the plans of `unit` from `first_plan` on, and adds the pattern's own.
void apply_pattern(const Clause& call, const Module& module, Unit& unit, std::size_t first_plan,
                   Reporter& reporter);

}  // namespace tenet::syntax
