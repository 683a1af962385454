// An artifact's state as one list, which code outside can take and give back.
#include <set>

#include "society/artifacts.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"
#include "term/order.hpp"

namespace tenet::society {

Term facts_of(const Mind& mind) {
  const Term hidden = space_of(vocabulary().perform);
  Map<Term, const BeliefTable*, TermLess> tables;
  for (const auto& [functor, table] : mind.agent.beliefs.tables())
    if (!space_of(functor).identical(hidden)) tables.emplace(functor, table.get());
  Term facts = Term::nil();
  for (const auto& [functor, table] : tables) {
    for (Row row = table->first(); row != no_row; row = table->next(row)) {
      const Term own = annotation_difference(table->entry(row).annotations, words.from_self);
      facts = Term::cons(make_literal(functor, table->arguments(row), own), std::move(facts));
    }
  }
  return facts;
}

void change_facts(Mind& mind, const Term& before, const Term& after) {
  const auto set_of = [](const Term& facts) {
    std::set<Term, TermLess> all;
    for (const Term& fact : elements(facts)) all.insert(fact);
    return all;
  };
  const auto old = set_of(before);
  const auto kept = set_of(after);
  for (const Term& fact : elements(before))
    if (!kept.contains(fact)) mind.abolish(fact);
  for (const Term& fact : elements(after))
    if (!old.contains(fact)) mind.believe(fact);
}

}  // namespace tenet::society
