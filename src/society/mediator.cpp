// Where a mind enters this layer.
#include <set>

#include "society/artifacts.hpp"
#include "term/collection.hpp"
#include "term/order.hpp"

namespace tenet::society {
namespace {

void hear_of_end(Mind& mind, const Term& agent) {
  remove_observer(mind, agent, {});
  mind.post({.literal = Term::structure(vocabulary().has_ended, {agent})});
}

// Its mail may hold news of an artifact that it does not believe in yet.
void announce_end(Mind& mind) {
  const Vocabulary& v = vocabulary();
  std::set<Term, TermLess> listeners;
  for_each_fact(mind, v.in_focus, {}, [&](auto focus) { listeners.insert(focus[0]); });
  const Queue<Message>& mailbox = mind.agent.mailbox;
  for (std::uint32_t i = 0; i < mailbox.size(); ++i)
    if (mailbox[i].performative.identical(v.observation)) listeners.insert(mailbox[i].sender());
  if (mind.agent.plans->is_artifact()) listeners.insert(v.hub);

  const Message message{mind.agent.name, v.ended, mind.agent.name};
  for (const Term& listener : listeners) {
    if (!listener.is_atom() || listener.identical(mind.agent.name)) continue;
    if (mind.society.tracing) mind.trace_message(message, listener, true);
    dispatch(mind, listener, message);
  }
}

class ArtifactMediator final : public Mediator {
 public:
  void act(Mind& mind, Intention& intention, const Term& action) const override {
    call_operation(mind, intention, action);
  }

  bool read(Mind& mind, const Message& message) const override {
    const Vocabulary& v = vocabulary();
    const Term& performative = message.performative;
    if (performative.identical(v.observation) && is_artifact_name(message.sender())) {
      perceive_message(mind, message);
      return true;
    }
    const bool is_operation = performative.identical(v.operate) && message.content.is_literal();
    if (!mind.agent.plans->is_artifact() || (!is_operation && !performative.identical(v.ended)))
      return read_answer(mind, message);
    if (mind.society.tracing) mind.trace_message(message, message.sender(), false);
    is_operation ? accept_operation(mind, message) : hear_of_end(mind, message.sender());
    return true;
  }

  void publish(Mind& mind) const override { society::publish(mind); }

  void leave(Mind& mind) const override {
    announce_end(mind);
    if (!mind.agent.plans->is_artifact()) return;
    dismiss_observers(mind);
    refuse_all_operations(mind);
  }
};

}  // namespace

const Mediator& mediator() {
  static constexpr ArtifactMediator only;
  vocabulary();  // Before any round, in which several threads could be the first to ask.
  return only;
}

bool dispatch(Mind& mind, const Term& receiver, Message message) {
  if ((message.content.flags() & Term::Mutable) != 0)
    message.content = CollectionCopier()(message.content);
  return mind.society.send(receiver, std::move(message));
}

void for_each_fact(const Mind& mind, const Term& functor, const Term& first,
                   const std::function<void(std::span<const Term>)>& visit) {
  const BeliefTable* table = mind.agent.beliefs.find(functor);
  if (table == nullptr) return;
  Stack<Term, 8> pattern;
  for (std::uint32_t i = 0; i < table->arity(); ++i)
    pattern.push(i == 0 && first ? first : Term::variable(i));
  for (BeliefTable::Scan scan = table->scan(pattern.from(0)); !scan.done();) {
    const Row row = table->take(scan, pattern.from(0));
    if (table->entry(row).rule == nullptr && (!first || table->arguments(row)[0] == first))
      visit(table->arguments(row));
  }
}

}  // namespace tenet::society
