// Sending and reading messages. lib/asl/kqmlPlans.asl has the other half.
#include <fmt/format.h>

#include "mind/mediator.hpp"
#include "mind/mind.hpp"
#include "mind/names.hpp"
#include "mind/restore.hpp"
#include "term/collection.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"
#include "term/print.hpp"
#include "term/sharing.hpp"

namespace tenet {
namespace {

// Most agents of a large world send few messages, and keep no signature for them.
constexpr std::uint64_t quiet_agent_serials = 8;

Term signal_annotated(const Term& literal) { return annotate(literal, list_of({names.signal})); }

}  // namespace

const Term& Mind::signature() {
  if (!agent.signature)
    agent.signature =
        agent.name.is_permanent() ? permanent(signature_of(agent.name)) : signature_of(agent.name);
  return agent.signature;
}

Message Mind::compose(const Term& performative, const Term& content) {
  return {agent.serials < quiet_agent_serials ? agent.name : signature(), performative,
          content.is_open() ? renumbered(content) : content, ++agent.serials * 2};
}

void Mind::send(const Term& receiver, Message&& message) {
  if (receiver.is_string()) return send(Term::atom(receiver.text()), std::move(message));
  if (!receiver.is_literal() || receiver.arity() != 0)
    throw StepError(
        "wrong_arguments",
        "the receiver of a message must be an atom or a string, not " + to_text(receiver));
  const Term& name = receiver.functor();
  if ((message.content.flags() & Term::Mutable) != 0)
    message.content = CollectionCopier()(message.content);
  if (society.tracing) trace_message(message, name, true);
  if (name.identical(words.self) || name.identical(agent.name)) {
    message.from = words.from_self;
    agent.mailbox.push(std::move(message));
    attention = true;
  } else if (!society.send(name, std::move(message))) {
    throw StepError("receiver_not_found", fmt::format("there is no agent named {}", name.name()));
  }
}

void Mind::ask(Intention& intention, const Term& receivers, Message&& message, Term answer,
               const Term& timeout) {
  // `block` gives the wait the next serial number.
  message.id = (agent.serials + 1) * 2 + 1;
  Wait& wait = intention.wait;
  wait.subject = message.performative;
  if (receivers.is_list()) {
    for (const Term& receiver : elements(receivers)) send(receiver, Message(message));
    wait.answers_due = static_cast<std::uint32_t>(length(receivers));
    wait.answers = Term::nil();
  } else {
    send(receivers, std::move(message));
  }
  wait.result = std::move(answer);
  wait.timeout = timeout ? std::max(timeout.number(), 0.0) : -1;
  block(intention, Wait::Kind::Answer);
}

void Mind::take_answer(Intention& intention, const Message& message) {
  Wait& wait = intention.wait;
  Term answer = message.content;
  if (wait.subject.identical(names.ask_one) && message.performative.identical(names.untell)) {
    answer = words.false_atom;
  } else if (answer.is_literal() && answer.annotations().is_nil()) {
    // A pattern without annotations would not see the source.
    const bool is_unseen = wait.answers_due == 0 && wait.result.is_literal() &&
                           wait.result.annotations().is_nil() &&
                           wait.result.has(answer.functor()) && !answer.is_open();
    if (is_unseen && unify_detached(intention, wait.result, answer)) {
      wait.result = {};
      return finish_wait(intention);
    }
    answer = with_annotations(answer, message.signature());
  } else if (answer.is_literal() || !wait.subject.identical(names.ask_one)) {
    answer = with_nested_source(answer, message.sender());
  }
  if (wait.answers_due == 0) return finish_ask(intention, answer);
  wait.answers = Term::cons(std::move(answer), wait.answers);
  if (--wait.answers_due == 0) finish_ask(intention, {});
}

// With no `answer`, takes the list of those that have come.
void Mind::finish_ask(Intention& intention, const Term& answer) {
  Term all = answer;
  if (!all) {
    Bindings apart;
    all = Term::nil();
    for (const Term& each : elements(intention.wait.answers))
      all = Term::cons(apart.attach(each), std::move(all));
  }
  const bool timed_out = intention.wait.timer.due <= society.clock.now;
  const Term pattern = std::move(intention.wait.result);
  if (unify_detached(intention, pattern, all) || timed_out) return finish_wait(intention);
  withdraw(intention);
  const PrintOptions brief{.abbreviate_after = 200};
  fail(intention, {"ask_failed", fmt::format("the answer {} does not match {}", to_text(all, brief),
                                             to_text(pattern, brief))});
}

bool Mind::read_message(Message&& message) {
  if (society.mediator != nullptr && society.mediator->read(*this, message)) [[unlikely]]
    return false;
  if (society.tracing) trace_message(message, message.sender(), false);
  if (message.reply_to % 2 == 1) {
    // An answer that comes after its timeout is dropped.
    if (Intention* asker = waiting_for(Wait::Kind::Answer, message.reply_to / 2))
      take_answer(*asker, message);
    note_activity();
    return false;
  }

  // The everyday kinds take effect now, unless that would overtake the sender's earlier mail.
  const Term& performative = message.performative;
  bool is_direct = message.content.is_literal() && !agent.plans->has_own_mail_plans;
  if (is_direct && agent.extras && agent.extras->queued_mail.has_any_from(message.sender())) {
    // An atomic intention holds that mail up, and may be waiting for just this belief.
    is_direct = agent.atomic != no_handle && performative.identical(names.tell);
    if (is_direct) catch_up_on_beliefs(message.sender());
  }
  const auto sourced = [&] { return with_nested_source(message.content, message.sender()); };
  const bool is_bare = is_direct && message.content.annotations().is_nil();
  if (is_bare && performative.identical(names.achieve)) {
    Event event{.kind = TriggerKind::Achieve,
                .literal = std::move(message.content),
                .annotations = message.signature()};
    if (would_take_next_event()) {
      start_goal(std::move(event));
      return true;
    }
    post(std::move(event));
  } else if (is_direct && performative.identical(names.achieve)) {
    post({.kind = TriggerKind::Achieve, .literal = sourced()});
  } else if (is_direct && performative.identical(names.tell)) {
    is_bare ? believe(message.content, message.signature(), false) : believe(sourced());
  } else if (is_direct && performative.identical(names.signal)) {
    post({.literal = signal_annotated(sourced())});
  } else {
    // Interning a name for every message would be wasted on Tenet's own plans.
    Term id = agent.plans->has_own_mail_plans ? Term::atom(fmt::format("mid{}", message.id))
                                              : Term::number(static_cast<double>(message.id));
    std::array args{message.sender(), std::move(message.performative), std::move(message.content),
                    std::move(id)};
    if (would_take_next_event()) {
      start_mail_goal(args);
      return true;
    }
    agent.extra().queued_mail.add(args[0]);
    post({.kind = TriggerKind::Achieve,
          .origin = Event::Origin::Mail,
          .literal = Term::structure(names.received, args)});
  }
  note_activity();
  return false;
}

// Whether an event posted now would go unnoticed through the queue, and be taken in this cycle.
bool Mind::would_take_next_event() const {
  return agent.events.empty() && agent.atomic == no_handle && !agent.has_tasks &&
         agent.next_timer > society.clock.now && agent.event_waits == 0 &&
         !agent.plans->has_meta_plans && !society.tracing && society.fate == nullptr &&
         !is_alert() && agent.options.sense_cycles == 1 && agent.has_plain_cycle();
}

void Mind::start_goal(Event&& event) {
  Intention& intention = create_intention();
  push_event(intention, std::move(event));
  take(intention, Entry::Select);
}

void Mind::start_mail_goal(std::span<Term, 4> args) {
  Intention& intention = create_intention();
  Stack<Term>& cells = intention.bindings.cells;
  const bool is_qualified = args[2].is_qualified();
  args[2] = intention.bindings.attach(args[2]);
  cells.push(names.received);
  cells.push(Term::nil());
  for (Term& argument : args) cells.push(std::move(argument));
  intention.poster = nullptr;
  intention.push_frame(TriggerKind::Achieve, cells.size() - 4,
                       Frame::Pending | (is_qualified ? Frame::Qualified : 0));
  take(intention, Entry::Select);
}

// Carries out the sender's queued `tell` and `untell` messages now.
void Mind::catch_up_on_beliefs(const Term& sender) {
  const auto changes_beliefs = [&](const Event& event) {
    return event.origin == Event::Origin::Mail && event.literal[0].identical(sender) &&
           (event.literal[1].identical(names.tell) || event.literal[1].identical(names.untell));
  };
  for (const Event& event : agent.events.extract_if(changes_beliefs)) {
    note_mail_taken(event);
    Intention scratch;
    const Term message = scratch.bindings.attach(event.literal);
    deliver(scratch, sender, message[1], message[2]);
  }
}

void Mind::note_mail_taken(const Event& event) {
  agent.extras->queued_mail.remove(event.literal[0]);
}

bool Mind::deliver(Intention& intention, const Term& sender, const Term& performative,
                   const Term& content) {
  const auto deliver_one = [&](const Term& term) {
    const bool is_rule = term.has(words.rule) && performative.identical(names.tell);
    if (!term.is_literal() && !is_rule) return false;
    const Term sourced = with_nested_source(term, sender);
    if (performative.identical(names.tell)) {
      if (term.is_open() && !is_rule && (agent.plans->has_own_mail_plans || content.is_list()))
        return false;
      believe(renumbered(sourced));
    } else if (performative.identical(names.untell)) {
      disbelieve(intention, sourced);
    } else if (performative.identical(names.achieve)) {
      post({.kind = TriggerKind::Achieve, .literal = renumbered(sourced)});
    } else {
      post({.literal = renumbered(signal_annotated(sourced))});
    }
    return true;
  };

  // The events take the message's place at the head of the queue, ahead of the sender's later mail.
  const Restore ahead(post_position_,
                      &intention == current ? std::optional<std::uint32_t>(0) : std::nullopt);
  if (!content.is_list()) return deliver_one(content);
  for (const Term& each : elements(content)) deliver_one(each);
  return true;
}

}  // namespace tenet
