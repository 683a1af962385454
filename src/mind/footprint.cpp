#include "mind/footprint.hpp"

#include <boost/unordered/unordered_flat_set.hpp>

#include "mind/agent_terms.hpp"
#include "mind/declared/deliberator.hpp"
#include "term/collection.hpp"

namespace tenet {
namespace {

class TermMeasure {
 public:
  void operator()(const Term& root) {
    for (add(root); !pending_.empty();) {
      const Term& term = *pending_.pop();
      if (term.has_parts()) {
        for (const Term& part : term.parts()) add(part);
        continue;
      }
      for (const auto& [key, value] : term.collection().entries) {
        add(key);
        add(value);
      }
      for (const Term& item : term.collection().items) add(item);
    }
  }

  std::size_t bytes = 0;

 private:
  void add(const Term& term) {
    if (!term.is_counted() || term.object()->references == 0) return;
    if (term.object()->references != 1 && !seen_.insert(term.object()).second) return;
    bytes += heap_bytes(term);
    if (term.has_parts() || term.is_collection()) pending_.push(&term);
  }

  Stack<const Term*> pending_;
  boost::unordered_flat_set<const Object*> seen_;
};

std::size_t stack_bytes(const Intention& intention) {
  return sizeof(Intention) +
         (intention.bindings.cells.size() + intention.solutions.size()) * sizeof(Term) +
         intention.bindings.trail.size() * sizeof(std::uint32_t) +
         intention.frames.size() * sizeof(Frame) + intention.choices.size() * sizeof(Choice) +
         intention.continuations.size() * sizeof(Continuation);
}

}  // namespace

std::size_t footprint(const BeliefTable& table) {
  TermMeasure terms;
  BeliefTable::visit_terms(table, terms);
  return table.bytes() + terms.bytes;
}

std::size_t stack_footprint(const Agent& agent) {
  std::size_t bytes = 0;
  for (const Box<Intention>& intention : agent.intentions)
    if (intention) bytes += stack_bytes(*intention);
  return bytes;
}

std::size_t terms_in_use(const Agent& agent) {
  TermMeasure terms;
  visit_activity(agent, terms);
  return terms.bytes;
}

std::size_t footprint(const Agent& agent) {
  TermMeasure terms;
  std::size_t bytes = Deliberator::bytes(agent) + agent.mailbox.size() * sizeof(Message) +
                      agent.events.size() * sizeof(Event);
  for (const auto& [functor, table] : agent.beliefs.tables()) {
    bytes += table->bytes();
    BeliefTable::visit_terms(std::as_const(*table), terms);
  }
  for (const Plan* plan : agent.plans->all()) bytes += plan->bytes();
  bytes += stack_footprint(agent);
  if (agent.extras)
    bytes += agent.extras->timers.size() * (sizeof(TimerKey) + sizeof(Timer) + 32) +
             agent.extras->reads.size() * sizeof(Topic);
  visit_activity(agent, terms);
  return bytes + terms.bytes;
}

}  // namespace tenet
