// A desire's arguments have no declared types, yet JSON cannot tell an atom from a string.
#pragma once

#include "mind/declared/state.hpp"

namespace tenet::serve {

// An argument has the type of the places where the desire's conditions and plans pass it to
// declared beliefs and actions, also through subgoals. It is a `term` if there is no such
// place, or if they disagree.
std::vector<Parameter> parameters_of(const DesireDeclaration& desire, const Catalog& catalog,
                                     const PlanLibrary& plans);

}  // namespace tenet::serve
