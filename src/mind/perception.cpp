// Keeping an agent's beliefs with `source(percept)` the same as what it perceives.
#include "mind/declared/deliberator.hpp"
#include "mind/restore.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"

namespace tenet {
namespace {

// What has a `percept_type` is an artifact's to take away, and not the environment's.
bool is_from_perception(const Term& annotations) {
  if (annotations.identical(words.from_percept)) return true;
  const auto is_type = [](const Term& each) {
    return each.is_literal() && each.name() == "percept_type";
  };
  return std::ranges::none_of(elements(annotations), is_type) &&
         std::ranges::any_of(elements(annotations), [](const Term& each) {
           return each.has_functor() && each.has(words.source) && each[0].identical(words.percept);
         });
}

// Null unless the table has a fact with these arguments.
const Term* annotations_in(const BeliefTable* table, std::span<const Term> args) {
  const Row row = table != nullptr && table->size() > 0 ? table->find(args) : no_row;
  return row != no_row ? &table->entry(row).annotations : nullptr;
}

const Term* perceived_annotations(const Sight& sight, const Term& fact) {
  for (const BeliefBase* percepts : sight)
    if (const Term* found = percepts != nullptr
                                ? annotations_in(percepts->find(fact.functor()), fact.args())
                                : nullptr)
      return found;
  return nullptr;
}

}  // namespace

void Mind::note_altered(const Term& annotations) {
  if (is_from_perception(annotations)) agent.mirrors_percepts = false;
}

// All that the agent or the environment has, but for declared beliefs that the environment has
// never spoken of: those come from the server's clients, and stay.
Vector<Term> Mind::all_percepts(const Sight& sight) {
  Vector<Term> facts;
  const auto add_facts = [&](const BeliefTable& table) {
    for (Row row = table.first(); row != no_row; row = table.next(row))
      if (!table.entry(row).is_open && table.entry(row).rule == nullptr &&
          is_from_perception(table.entry(row).annotations))
        facts.push_back(table.bare_literal(row));
  };
  for (const auto& [functor, table] : agent.beliefs.tables()) {
    const auto speaks_of_it = [&, &wanted = functor](const BeliefBase* percepts) {
      return percepts != nullptr && percepts->find(wanted) != nullptr;
    };
    const bool is_declared = agent.deliberation && Deliberator(*this).is_declared(functor);
    if (!table->is_all_from_self() && (!is_declared || std::ranges::any_of(sight, speaks_of_it)))
      add_facts(*table);
  }
  for (const BeliefBase* percepts : sight)
    if (percepts != nullptr)
      for (const auto& [functor, table] : percepts->tables()) add_facts(*table);
  // The order of tables follows addresses, which no program may notice.
  std::ranges::stable_sort(facts, TermLess(), [](const Term& fact) { return fact.functor(); });
  return facts;
}

void Mind::perceive(const Sight& sight, std::span<const Term> touched) {
  const Vector<Term> all = agent.mirrors_percepts ? Vector<Term>() : all_percepts(sight);
  const Restore<const Counsel*> unadvised(counsel, nullptr);
  agent.mirrors_percepts = false;
  // The touched ones are added first, since they are in the order in which they came.
  Stack<std::pair<const Term*, const Term*>, 16> perceived;
  for (const std::span<const Term> facts : {touched, std::span(all)}) {
    for (const Term& fact : facts) {
      const Term* annotations = perceived_annotations(sight, fact);
      forget_unless_perceived(fact, annotations);
      if (annotations != nullptr) perceived.push({&fact, annotations});
    }
  }
  Vector<Term> refused;
  for (const auto& [fact, annotations] : perceived) {
    try {
      believe(*fact, *annotations, false);
    } catch (const StepError& error) {
      if (!all.empty() && std::ranges::count(refused, *fact) > 0) continue;
      refused.push_back(*fact);
      warn({}, std::string("a percept is refused: ") + error.what());
    }
  }
  agent.mirrors_percepts = true;
}

void Mind::forget_unless_perceived(const Term& fact, const Term* perceived) {
  const BeliefTable* table = find_table(fact.functor());
  const Row row = table != nullptr && table->size() > 0 ? table->find(fact.args()) : no_row;
  if (row == no_row) return;
  const Term& believed = table->entry(row).annotations;
  if (!is_from_perception(believed) || (perceived != nullptr && *perceived == believed)) return;
  if (perceived == nullptr) {
    retract(fact.functor(), row, words.from_percept);
    post_change(TriggerKind::BeliefRemoved, fact.functor(), fact.args(), words.from_percept);
  } else if (!has_source(annotation_difference(believed, words.from_percept))) {
    // Only its annotations have changed, and the old ones must not pile up.
    retract(fact.functor(), row, words.from_percept);
  }
}

}  // namespace tenet
