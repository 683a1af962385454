// What an agent believes, wants and is doing, for those who look in from outside.
#pragma once

#include "mind/mind.hpp"
#include "tenet/world.hpp"

namespace tenet {

// Its own tables and the shared ones that it has declared, in the order of their functors. Those
// that Tenet keeps for its own bookkeeping are left out.
std::vector<std::pair<Term, const BeliefTable*>> visible_tables(Mind& mind);

Portrait::Intention outline_of(Mind& mind, Intention& intention);
Portrait portrait_of(Mind& mind);

}  // namespace tenet
