// Compiles a `desire` or a `norm`.
#pragma once

#include "compile/conditions.hpp"

namespace tenet {

void compile_desire(DeclarationContext& context, const Clause& source);

}  // namespace tenet
