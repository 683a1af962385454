// From parsed declarations to what the run time works with.
#pragma once

#include "compile/compiler.hpp"
#include "compile/declarations.hpp"

namespace tenet {

// Also checks the unit's beliefs and plans against them.
std::shared_ptr<const Declarations> compile_declarations(const Compiler& compiler, const Unit& unit,
                                                         Problems& problems);

}  // namespace tenet
