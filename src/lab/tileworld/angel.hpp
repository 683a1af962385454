// The angelic agent of van Zee and Icard, as their program has it. While time stands still it tries
// thinking and acting on copies of the true state, remaining lives included.
#pragma once

#include "lab/tileworld/walker.hpp"

namespace tenet::lab::tileworld {

struct Foresight {
  int samples = 5;
  int depth = 6;  // In turns.
};

// `dream` is an arena like the real one, whose dice make up the futures.
bool angel_thinks(const Walker& walker, Arena& dream, Foresight foresight);

}  // namespace tenet::lab::tileworld
