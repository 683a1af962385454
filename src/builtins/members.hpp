// Counting and enumerating what a list, string or collection holds.
#pragma once

#include <optional>

#include "mind/call.hpp"
#include "term/collection.hpp"

namespace tenet::builtins {

// Nothing, for a term that is none of the three.
std::optional<std::size_t> size_of(const Term& term);

// Collections among the members stay shared.
Term shallow_copy(const Collection& original);

enum class EntryPart : std::uint8_t { Key, Value };

// These unify `wanted` with one member after another, on backtracking. A set or map may change
// meanwhile, and is followed in order from the next key; a queue is read as it was at first.
bool next_entry(Call& call, const Term& wanted, const Collection& set_or_map, EntryPart part);
bool next_queued(Call& call, const Term& wanted, const Collection& queue);

}  // namespace tenet::builtins
