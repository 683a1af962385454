// What becomes of a stored agent when its program has been edited.
#pragma once

#include "durable/belief_rows.hpp"

namespace tenet::durable {

// For an agent that has just been read.
void apply_edit(Scribe& scribe, const Manifest& earlier);

// For an instance of a desire that is no longer declared. One that is being pursued is a misfit.
void drop_undeclared(Scribe& scribe, std::uint32_t index, Misfits& misfits);

// The belief that has the name of `functor`, with another number of arguments; or null.
const BeliefDeclaration* namesake_of(const Term& functor, const Declarations& declarations);

}  // namespace tenet::durable
