// Compiles an `action`.
#pragma once

#include "compile/conditions.hpp"

namespace tenet {

void compile_action(DeclarationContext& context, const Clause& source,
                    std::vector<Parameter> parameters);

// A model is asked through an ordinary action, `plan_with_MODEL(Prompt, Steps)`. The program may
// declare it itself, to give it clauses.
void declare_question(DesireDeclaration& desire, std::vector<ActionDeclaration>& actions,
                      Problems& problems);

}  // namespace tenet
