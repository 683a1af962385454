#pragma once

#include "compile/formula_analysis.hpp"
#include "mind/mind.hpp"

namespace tenet::planning {

// A conjunction of parts of `formula` that can be solved while `inputs` have no values, and that
// then has at least the solutions that the whole has for any values of them. `mind` has the rules.
Term generator_of(const Term& formula, const VariableSet& inputs, Mind& mind);

}  // namespace tenet::planning
