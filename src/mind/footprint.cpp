#include "mind/footprint.hpp"

#include <boost/unordered/unordered_flat_set.hpp>

#include "mind/declared/deliberator.hpp"
#include "term/collection.hpp"

namespace tenet {
namespace {

// Everything but beliefs and plans. `State` is Agent, const or not.
template <class State, class Visit>
void visit_activity(State& agent, Visit&& visit) {
  const auto visit_event = [&](auto& event) {
    visit(event.literal);
    visit(event.annotations);
  };
  for (std::uint32_t i = 0; i < agent.mailbox.size(); ++i) visit(agent.mailbox[i].content);
  for (std::uint32_t i = 0; i < agent.events.size(); ++i) visit_event(agent.events[i]);
  for (const Box<Intention>& intention : agent.intentions) {
    if (!intention) continue;
    for (Term& cell : intention->bindings.cells) visit(cell);
    for (Term& solution : intention->solutions) visit(solution);
    for (Choice& choice : intention->choices) {
      visit(choice.state);
      visit(choice.lookahead);
    }
    visit(intention->wait.subject);
    visit(intention->wait.result);
    visit(intention->wait.answers);
    if (!intention->has_duties()) continue;
    visit(intention->duties().branches.unstarted);
    for (Undo& undo : intention->duties().undos) visit(undo.routine.values);
  }
  if (!agent.extras) return;
  Extras& extras = *agent.extras;
  for (auto& [key, timer] : extras.timers) visit(timer.trigger);
  for (Event& event : extras.meta_events) visit_event(event);
  for (Event& event : extras.suspended_events) visit_event(event);
  for (auto& [space, properties] : extras.namespace_properties)
    for (auto& [key, value] : properties) visit(value);
  visit(extras.option.cells);
}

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

std::size_t footprint(const Agent& agent) {
  TermMeasure terms;
  std::size_t bytes = Deliberator::bytes(agent) + agent.mailbox.size() * sizeof(Message) +
                      agent.events.size() * sizeof(Event);
  for (const auto& [functor, table] : agent.beliefs.tables()) {
    bytes += table->bytes();
    BeliefTable::visit_terms(std::as_const(*table), terms);
  }
  for (const Plan* plan : agent.plans->all()) bytes += plan->bytes();
  for (const Box<Intention>& intention : agent.intentions)
    if (intention) bytes += stack_bytes(*intention);
  if (agent.extras)
    bytes += agent.extras->timers.size() * (sizeof(TimerKey) + sizeof(Timer) + 32) +
             agent.extras->reads.size() * sizeof(Topic);
  visit_activity(agent, terms);
  return bytes + terms.bytes;
}

void separate_collections(Agent& agent) {
  CollectionCopier copier;
  const auto separate = [&](Term& term) {
    if ((term.flags() & Term::Mutable) != 0) term = copier(term);
  };
  Vector<Term> holders;
  for (const auto& [functor, table] : agent.beliefs.tables())
    if (table->is_mutable()) holders.push_back(functor);
  for (const Term& functor : holders)
    BeliefTable::visit_terms(agent.beliefs.edit(functor), separate);
  visit_activity(agent, separate);
}

}  // namespace tenet
