// The builtins by subject, in the order of the reference manual. Each has its own file.
#pragma once

#include "compile/builtin.hpp"

namespace tenet::builtins {

BuiltinGroup beliefs();
BuiltinGroup goal_queries();
BuiltinGroup goal_control();
BuiltinGroup declared();
BuiltinGroup foresight();
BuiltinGroup plans();
BuiltinGroup control();
BuiltinGroup messages();
BuiltinGroup agents();
BuiltinGroup artifacts();
BuiltinGroup lists();
BuiltinGroup strings();
BuiltinGroup terms();
BuiltinGroup collections();
BuiltinGroup output();
BuiltinGroup system();
BuiltinGroup functions();

}  // namespace tenet::builtins
