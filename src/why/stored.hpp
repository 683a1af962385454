// The trace that a store keeps, and the state of the agents, which makes up for what it lacks.
#pragma once

#include <optional>

#include "durable/rows.hpp"
#include "why/trace.hpp"

namespace tenet::why {

// Gives each entry from `first` on, oldest first, as a line of a trace file.
void read_stored_lines(
    durable::Archive& store,
    const std::function<void(std::uint64_t seq, const std::string& agent, std::string line)>& visit,
    std::uint64_t first = 0);

// With `agent`, the state of that agent only.
std::unique_ptr<Trace> read_stored_trace(durable::Archive& store,
                                         const std::optional<std::string>& agent);

}  // namespace tenet::why
