// Types as JSON Schema, for the values that `json/mapping.hpp` reads.
#pragma once

#include "compile/types.hpp"
#include "json/value.hpp"

namespace tenet::json {

enum class Strictness : std::uint8_t {
  Open,    // An optional member may be absent, and other members may be present.
  Closed,  // Every member is required, and there is no other: what language models need.
};

// These throw `Misfit` for a type that is too large to write out.
Value schema_of(const Type& type, Strictness strictness = Strictness::Open);
// Of an object with these members.
Value schema_of(std::span<const Parameter> parameters, Strictness strictness = Strictness::Open);

}  // namespace tenet::json
