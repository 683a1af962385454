// A planning task over numbered facts.
#pragma once

#include <cstdint>
#include <vector>

namespace tenet::planning {

using FactId = std::uint32_t;

// Sorts the facts, and leaves each once.
void normalise(std::vector<FactId>& facts);

}  // namespace tenet::planning
