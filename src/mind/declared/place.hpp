#pragma once

#include "mind/declared/state.hpp"

namespace tenet {

// Where a declared predicate's facts are: with the agent, or with the world.
struct Deliberator::Place {
  explicit operator bool() const { return declaration != nullptr; }
  Record find(std::span<const Term> args) const { return ledger->find(*beliefs, args); }

  const BeliefDeclaration* declaration = nullptr;
  std::uint32_t index = 0;
  Ledger* ledger = nullptr;
  BeliefBase* beliefs = nullptr;
};

inline Deliberator::Place Deliberator::place_of(const Term& functor) const {
  const Catalog::Predicate* predicate = catalog_.predicates.find(functor);
  if (predicate == nullptr || predicate->belief == nullptr) return {};
  SharedBeliefs& shared = mind_.society.shared;
  if (predicate->belief->shared) {
    mind_.society.note(Fate::Use::SharedBelief);
    return {predicate->belief, predicate->index, &shared.ledger(functor), &shared.beliefs};
  }
  return {predicate->belief, predicate->index, &state_.ledgers[predicate->index], &agent_.beliefs};
}

}  // namespace tenet
