// A desire's arguments have no declared types, yet JSON cannot tell an atom from a string.
#pragma once

#include "mind/declared/state.hpp"

namespace tenet::serve {

// An argument has the type of the places where the desire's conditions and plans pass it to
// declared beliefs and actions, also through subgoals and rules. Failing those, it has the type of
// the constants that plans and plain facts have in its place. If they disagree, it is a `term`.
std::vector<Parameter> parameters_of(const DesireDeclaration& desire, const Agent& agent);

}  // namespace tenet::serve
