// What an agent would believe if some facts were otherwise.
//
// A *shadow* is an agent with beliefs, rules, `derive` and prohibitions, and nothing else. The
// usual code answers its conditions, so keys, negation and unknown literals mean what they really
// do. It never runs, and nothing that happens in it is seen outside. Like `Mind`, this class is a
// view.
#pragma once

#include "mind/declared/state.hpp"

namespace tenet {

class Supposition {
 public:
  using Values = std::span<const Term>;

  // `real` lends its clock and its compiler.
  Supposition(Agent& shadow, Mind& real);
  ~Supposition();

  // Fills a new shadow with what `real` has of these predicates, and with these prohibitions, which
  // are numbered among its desires. `real` must not change before `stop_borrowing`.
  static void cast(Agent& shadow, Mind& real, const std::vector<Term>& predicates,
                   const std::vector<std::uint32_t>& prohibitions);
  // What is known of a predicate, rules apart. Only declared ones have stale facts and absences.
  static void visit_records(Mind& mind, const Term& functor,
                            const std::function<void(Record::Status, const Term&)>& visit);

  void stop_borrowing();

  // The arguments that tell a fact from those that it can stand beside, as a literal.
  Term key_of(const Term& fact);
  // The fresh and stale facts that `ensures not pattern` would remove.
  Vector<Term> facts_matching(const Term& pattern);
  // In place of whatever has its key. Nothing follows from it until `settle`.
  void put(Record::Status status, const Term& fact);
  void settle();

  Truth solve(const Condition& condition, Values values, const std::function<bool(Values)>& found);
  // Why it does not hold.
  std::string explain(const Condition& condition, Values values);
  // A norm in force that forbids the action, even if it is violable; or none.
  Term prohibition_of(const Term& action);
  // The keys that have been met and could be refreshed, each only once.
  Vector<Term> take_unknown_keys();

  Mind& mind();
  // `term` with the values of its variables.
  static Term substituted(const Term& term, Values values) {
    return Deliberator::substituted(term, values);
  }
  // The values of a desire's variables for one instance.
  static Vector<Term> values_of(Mind& real, const Instance& instance);

 private:
  class Surroundings;

  void follow_prohibitions(const Deliberation& real, const std::vector<std::uint32_t>& numbers);

  std::unique_ptr<Surroundings> surroundings_;
  Deliberator deliberator_;
};

}  // namespace tenet
