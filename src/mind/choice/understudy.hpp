// Makes the copy of an agent that a roll-out runs.
//
// It has the beliefs, rules, plans and prohibitions, and none of the intentions, events, mail or
// other desires. Tables of facts are borrowed until it changes them, so the cost of making it grows
// only with the solutions of `derive` rules and prohibitions, and with sets, maps and queues.
#pragma once

#include "mind/choice/choices.hpp"
#include "term/collection.hpp"

namespace tenet {

class Understudy {
 public:
  // `mind` is that of an empty agent. `original` has a deliberation, and must outlive the copy.
  Understudy(const Agent& original, Mind& mind);

  void adopt_goal(const Term& goal);
  // Returns the copy's number for that instance.
  std::uint32_t adopt_desire(std::uint32_t index);

 private:
  static Mind& with_declarations(const Agent& original, Mind& mind);
  Term own(const Term& term);
  void separate(BeliefBase& beliefs, Ledger& ledger);
  TimerKey copy_timer(TimerKey key, std::uint32_t owner);
  void copy_beliefs();
  void copy_derived(std::uint32_t derivation);
  void copy_node(Row from, Row parent);
  void copy_prohibitions(std::uint32_t desire);

  const Agent& original_;
  const Deliberation& real_;
  Mind& mind_;
  Deliberator deliberator_;
  Deliberation& state_;
  CollectionCopier copier_;
  std::set<Row> changed_nodes_;  // Those that the original has yet to redo.
};

}  // namespace tenet
