// Finds what makes a stored world crash each time that it goes on.
//
// A process that was killed looks just like one that crashed. So nothing is blamed on a count
// alone: the world is run ahead in a child process, where a crash costs nothing and no effect
// leaves, and only what ends that child is set aside.
#pragma once

#include "runtime/runtime.hpp"

namespace tenet {

// Reports each input that it sets aside, and keeps its text among the notes.
void set_aside_fatal_inputs(Runtime& runtime, World& world);

}  // namespace tenet
