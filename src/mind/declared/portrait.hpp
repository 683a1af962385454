// An agent's state in words, for the prompts of models.
#pragma once

#include "mind/mind.hpp"

namespace tenet {

// Its own tables and the shared ones that it has declared, in the order of their functors. Those
// that Tenet keeps for its own bookkeeping are left out.
std::vector<std::pair<Term, const BeliefTable*>> visible_tables(Mind& mind);

// Its desires, intentions and fresh beliefs, one on each line. What does not fit is counted; of
// each predicate, the latest facts stay.
std::string portray(Mind& mind, std::size_t most_bytes);
std::string portray_beliefs(Mind& mind, std::size_t room);

}  // namespace tenet
