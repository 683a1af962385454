// Intentions that wait: for a time, an event, a formula, an answer or an action.
#include "mind/declared/deliberator.hpp"
#include "mind/mediator.hpp"
#include "mind/names.hpp"
#include "syntax/parse.hpp"
#include "term/collection.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"
#include "term/print.hpp"

namespace tenet {
namespace {

// Without a functor, the subject is every event of the kind.
Subject events_of(TriggerKind kind, const Term& functor = {}) {
  return mix_hash(static_cast<std::uint64_t>(kind), functor ? functor.symbol().hash : 0);
}

bool is_for_a_goal(const Wait& wait) {
  return wait.kind == Wait::Kind::Event &&
         variant<TriggerKind>(wait.subject) >= TriggerKind::Achieve;
}

std::string performer_of(const Wait& wait) {
  return wait.answers ? std::string(wait.answers.name()) : "the environment";
}

bool has_reply(Wait::Kind kind) { return kind == Wait::Kind::Answer || kind == Wait::Kind::Action; }

// Steps take a little time in a real run, so of the timers that a fate finds due together, only
// those of one length keep their order. Null if none is to ring yet.
const std::pair<const TimerKey, Timer>* fated_timer(Fate& fate, const Agent& agent, Time now) {
  std::vector<const std::pair<const TimerKey, Timer>*> firsts;
  for (const auto& entry : std::as_const(agent.extras->timers)) {
    if (entry.first.due > now) break;
    const auto is_alike = [&](const auto* first) {
      return first->second.length == entry.second.length;
    };
    if (std::ranges::none_of(firsts, is_alike)) firsts.push_back(&entry);
  }
  firsts.push_back(nullptr);
  return firsts[fate.choose(Fate::Question::Timer, static_cast<std::uint32_t>(firsts.size()))];
}

}  // namespace

Topic topic_of_event(const Term& trigger) {
  const auto kind = variant<TriggerKind>(trigger);
  const Term& literal = trigger[0];
  return literal.is_literal() ? Topic::of(events_of(kind, literal.functor()), literal.args())
                              : Topic::of(events_of(kind), {});
}

Term read_trigger(Bindings& bindings, const Term& term) {
  if (!term.is_string()) return as_trigger(term).value_or(Term());
  Problems problems;
  const std::optional<Clause> parsed = parse_trigger(term.text(), "the trigger", problems);
  if (!parsed)
    throw StepError("wrong_arguments",
                    to_text(term) + " is not a trigger: " + problems.front().message);
  return bindings.attach(parsed->term);
}

bool Mind::begin_wait(Intention& intention, const Term& subject, const Term& timeout,
                      Term elapsed) {
  if (timeout && !timeout.is_number())
    throw StepError("wrong_arguments",
                    ".wait needs a number as its timeout, not " + to_text(timeout));
  if (subject.is_variable())
    throw StepError("wrong_arguments", ".wait was given a variable with no value");
  Wait& wait = intention.wait;
  Term trigger = read_trigger(intention.bindings, subject);
  if (subject.is_number()) {
    wait.timeout = subject.number() > 0 ? subject.number() : 0;
    block(intention, Wait::Kind::Delay);
    return true;
  }
  wait.timeout = timeout ? timeout.number() : -1;
  wait.result = std::move(elapsed);
  if (!trigger) return false;

  agent.extra().watches.add(intention.handle, topic_of_event(trigger), wait.watches);
  wait.subject = std::move(trigger);
  block(intention, Wait::Kind::Event);
  return true;
}

// The wait's timeout, subject and result must be set already.
void Mind::block(Intention& intention, Wait::Kind kind) {
  const memory::Ceiling lifted(memory::unlimited);
  Wait& wait = intention.wait;
  wait.kind = kind;
  wait.serial = ++agent.serials;
  wait.since = society.clock.now;
  wait.yields_floor |= agent.plans->is_artifact();
  intention.state = Intention::State::Waiting;
  claim_floor(intention);
  if (wait.timeout >= 0) wait.timer = set_timer(wait.timeout, {.intention = intention.handle});
  count_wait(intention);
  if (agent.plans->has_meta_plans && kind < Wait::Kind::Desire)
    announce_top_goal(intention, "waiting", reason_for_waiting(intention));
}

void Mind::count_wait(const Intention& intention) {
  const Wait& wait = intention.wait;
  if (wait.kind == Wait::Kind::Event) ++agent.event_waits;
  if (is_for_a_goal(wait)) ++agent.extra().goal_waits;
  if (wait.kind == Wait::Kind::Action) ++agent.extra().action_waits;
  if (has_reply(wait.kind)) agent.extra().replies.expect(wait.serial, intention.handle);
}

void Mind::keep_waiting(Intention& intention) {
  Wait& wait = intention.wait;
  Extras& extras = agent.extra();
  if (wait.serial == 0) block(intention, Wait::Kind::Formula);
  extras.watches.remove_all(wait.watches);

  Vector<Topic>& reads = extras.reads;
  std::ranges::sort(reads, {}, &Topic::key);
  reads.erase(std::ranges::unique(reads).begin(), reads.end());
  for (const Topic& topic : reads) {
    if (topic != Topic()) {
      extras.watches.add(intention.handle, topic, wait.watches);
    } else if (!std::exchange(wait.is_volatile, true)) {
      extras.volatile_waits.push_back(intention.handle);
    }
  }
}

void Mind::end_wait(Intention& intention) {
  Wait& wait = intention.wait;
  if (wait.kind == Wait::Kind::Action) cancel_plain_action(intention);
  if (agent.deliberation && wait.serial != 0) [[unlikely]] {
    if (wait.kind == Wait::Kind::Action) Deliberator(*this).abandon_action(intention);
    if (wait.kind == Wait::Kind::Desire) Deliberator(*this).drop_caller(intention);
    if (wait.kind == Wait::Kind::Branches) stop_branches(intention);
  }
  if (wait.serial != 0 && agent.extras) {
    Extras& extras = *agent.extras;
    if (wait.watches != no_row) extras.watches.remove_all(wait.watches);
    if (wait.timer.due != never) cancel_timer(wait.timer);
    if (wait.woken) std::erase(extras.woken, intention.handle);
    if (wait.is_volatile) std::erase(extras.volatile_waits, intention.handle);
    if (wait.kind == Wait::Kind::Event) --agent.event_waits;
    if (is_for_a_goal(wait)) --extras.goal_waits;
    if (wait.kind == Wait::Kind::Action) --extras.action_waits;
    if (has_reply(wait.kind)) extras.replies.forget(wait.serial);
  }
  wait = {};
}

void Mind::finish_wait(Intention& intention) {
  if (intention.wait.kind >= Wait::Kind::Refresh) [[unlikely]] {
    if (intention.wait.kind == Wait::Kind::Refresh) return finish_refresh_wait(intention);
    intention.wait.kind == Wait::Kind::Branches
        ? tend_branches(intention)
        : (withdraw(intention),
           settle_up(intention, intention.duties().depth, intention.duties().sequel));
    return note_activity();
  }
  if (const Term& elapsed = intention.wait.result; elapsed.is_variable()) {
    const Time whole_milliseconds = (society.clock.now - intention.wait.since) / 1000;
    intention.bindings.try_unify(elapsed, Term::number(static_cast<double>(whole_milliseconds)),
                                 *this);
  }
  end_wait(intention);
  if (!intention.suspended) announce_top_goal(intention, "executing");
  make_ready(intention);
}

void Mind::wake(Intention& intention) {
  if (std::exchange(intention.wait.woken, true)) return;
  agent.extra().woken.push_back(intention.handle);
  agent.has_tasks = attention = true;
}

// Nothing tells when a volatile formula or a goal condition changes, so any activity might.
void Mind::react_to_activity(std::uint32_t actor) {
  if (agent.deliberation) [[unlikely]]
    Deliberator(*this).tick(actor);
  if (agent.conditional_intentions > 0) agent.has_tasks = true;
  if (!agent.extras) return;
  for (const Handle handle : agent.extras->volatile_waits) wake(agent.intention(handle));
}

void Mind::recheck_waits() {
  const Vector<Handle>& woken = agent.extra().woken;
  if (woken.size() > 1) sort_woken();
  // A formula that changes beliefs could wake itself for ever, so the slice has to bound this.
  for (std::size_t left = woken.size(); left > 0 && !woken.empty() && agent.preempted == no_handle;
       --left)
    recheck_next_wait();
}

void Mind::sort_woken() {
  std::ranges::sort(agent.extras->woken, std::greater(),
                    [this](Handle handle) { return agent.intention(handle).wait.serial; });
}

void Mind::recheck_next_wait() {
  Intention& intention = agent.intention(agent.extras->woken.back());
  agent.extras->woken.pop_back();
  intention.wait.woken = false;
  intention.wait.kind == Wait::Kind::Formula ? take(intention, Entry::Recheck)
                                             : finish_wait(intention);
}

void Mind::offer_event(TriggerKind kind, const Term& functor, std::span<const Term> args,
                       const std::function<Term()>& literal) {
  Term event;
  const auto offer = [&](Handle handle) {
    Intention& waiting = agent.intention(handle);
    Wait& wait = waiting.wait;
    if (wait.kind != Wait::Kind::Event || wait.woken || variant<TriggerKind>(wait.subject) != kind)
      return;
    if (!event) event = literal();
    if (unify_detached(waiting, wait.subject[0], event)) wake(waiting);
  };
  agent.extras->watches.notify(events_of(kind, functor), args, offer);
  agent.extras->watches.notify(events_of(kind), {}, offer);
}

// For an intention that is not running, so an error is only a mismatch.
bool Mind::unify_detached(Intention& intention, const Term& pattern, const Term& detached) {
  Bindings& bindings = intention.bindings;
  const Bindings::Mark before = bindings.mark();
  try {
    if (bindings.unify(pattern, bindings.attach(detached), *this)) return true;
  } catch (const StepError& error) {
    warn(current_span(intention), error.what());
  }
  bindings.restore(before);
  return false;
}

TimerKey Mind::set_timer_at(Time due, Timer timer) {
  const TimerKey key{due, ++agent.serials};
  timer.length = due - society.clock.now;
  agent.extra().timers.emplace(key, std::move(timer));
  agent.next_timer = std::min(agent.next_timer, key.due);
  attention = true;
  return key;
}

// A key that is never due belongs to a `while` condition, or to nothing.
void Mind::cancel_timer(TimerKey key) {
  if (key.due == never) {
    if (key.serial != 0) Deliberator(*this).stop_monitor(key.serial);
    return;
  }
  auto& timers = agent.extra().timers;
  timers.erase(key);
  agent.next_timer = timers.empty() ? never : timers.begin()->first.due;
}

bool Mind::fire_timers() {
  for (bool has_rung = false; agent.next_timer <= society.clock.now; has_rung = true) {
    const auto* next = society.fate != nullptr
                           ? fated_timer(*society.fate, agent, society.clock.now)
                           : &*agent.extras->timers.begin();
    if (next == nullptr) {
      if (has_rung) break;
      return false;
    }
    const auto [key, timer] = *next;
    cancel_timer(key);
    switch (timer.kind) {
      case Timer::Kind::Wake:
        time_out(agent.intention(timer.intention));
        break;
      case Timer::Kind::Post:
        post(timer.trigger);
        break;
      case Timer::Kind::Deadline:
        fail_guarded(key, timer.intention, {"deadline_reached"});
        break;
      default:
        Deliberator(*this).ring(timer);
    }
  }
  note_activity();
  return true;
}

void Mind::time_out(Intention& intention) {
  Wait& wait = intention.wait;
  if (wait.kind == Wait::Kind::Branches) return time_out_branches(intention);
  if (wait.kind == Wait::Kind::Answer)
    return finish_ask(intention, wait.answers_due > 0 ? Term() : names.timeout);
  if (wait.kind == Wait::Kind::Delay || wait.result) return finish_wait(intention);
  withdraw(intention);
  fail(intention, {"wait_timeout", "timeout in .wait"});
}

Intention* Mind::waiting_for(Wait::Kind kind, std::uint64_t serial) {
  const Handle handle = agent.extra().replies.who_expects(serial);
  return handle != no_handle && agent.intention(handle).wait.kind == kind ? &agent.intention(handle)
                                                                          : nullptr;
}

void Mind::request_action(Intention& intention, const Term& action) {
  if (agent.deliberation && Deliberator(*this).screen(intention, action)) return;
  if ((agent.deliberation || agent.plans->has_script_plans) && Deliberator::takes(*this, action))
    return Deliberator(*this).request(intention, action);
  if (agent.deliberation) Deliberator(*this).note_breaches(action, cause_of(intention));
  if (society.mediator != nullptr) return society.mediator->act(*this, intention, action);
  await_action(intention, action);
  if (ask_environment(intention)) return;
  receive({.id = intention.wait.serial,
           .failure = "no environment configured!",
           .reason = Term::atom("noenv")});
}

void Mind::await_action(Intention& intention, const Term& action) {
  intention.wait.subject = action;
  block(intention, Wait::Kind::Action);
  if (society.tracing)
    trace_action(intention, "requested", "a step of " + describe_running_goal(intention));
}

bool Mind::ask_environment(const Intention& intention) {
  const Wait& wait = intention.wait;
  const bool stands_alone = (wait.subject.flags() & (Term::Open | Term::Mutable)) == 0;
  return society.request_action(
      wait.serial, stands_alone ? wait.subject : CollectionCopier()(renumbered(wait.subject)));
}

void Mind::cancel_plain_action(const Intention& intention) {
  const Wait& wait = intention.wait;
  if (intention.waits_for_outside() && wait.subject &&
      !(agent.deliberation && Deliberator(*this).is_in_flight(wait.serial)))
    society.cancel_action(wait.serial);
}

void Mind::receive(ActionResult&& result) {
  agent.extra().results.push(Box<ActionResult>::make(std::move(result)));
  agent.has_tasks = true;
}

void Mind::take_action_result() {
  auto& results = agent.extra().results;
  while (!results.empty()) {
    const Box<ActionResult> taken = results.pop();
    ActionResult& result = *taken;
    const bool is_plain = !agent.deliberation || !Deliberator(*this).is_in_flight(result.id);
    if (!is_plain && !Deliberator(*this).land(result)) continue;
    Intention* intention = waiting_for(Wait::Kind::Action, result.id);
    if (intention == nullptr) continue;  // It was dropped meanwhile.
    const std::uint32_t actor = intention->instance;
    const Term action = intention->wait.subject;
    if (society.tracing && is_plain)
      trace_action(
          *intention, result.succeeded ? "succeeded" : "failed",
          result.succeeded ? performer_of(intention->wait) + " reported success" : result.failure);
    intention->wait.subject = {};  // Or it would be cancelled.
    withdraw(*intention);
    if (result.succeeded && result.action && !unify_detached(*intention, action, result.action))
      result = {.failure = "the result " + to_text(result.action) + " does not match the action"};
    if (result.succeeded) {
      if (agent.plans->has_meta_plans)
        announce_top_goal(*intention, "executing",
                          Term::structure("action_executed", {renumbered(action)}));
      go_on(*intention);
    } else {
      fail(*intention,
           {result.error, result.failure, result.reason ? list_of({result.reason}) : Term::nil()});
    }
    if (!agent.deliberation) return;
    Deliberator(*this).count_action(actor);
    return note_activity();
  }
}

Term Mind::reason_for_waiting(const Intention& intention) {
  const Wait& wait = intention.wait;
  const auto waits_for = [&](const Term& what) {
    const Term reason = Term::structure("wait", {Term::number(static_cast<double>(intention.id))});
    return with_annotations(reason, list_of({renumbered(what)}));
  };
  switch (wait.kind) {
    case Wait::Kind::Delay:
      return waits_for(Term::structure("time", {Term::number(wait.timeout)}));
    case Wait::Kind::Event:
      return waits_for(wait.subject[0]);
    case Wait::Kind::Formula:
      return waits_for(intention.top().plan->steps[intention.top().step->operand].formula[0]);
    case Wait::Kind::Answer:
      return Term::atom("waiting_ask");
    case Wait::Kind::Action:
      return Term::structure("action", {renumbered(wait.subject)});
    case Wait::Kind::Desire:
      return Term::atom("wait_desire");
    case Wait::Kind::Refresh:
      return Term::structure("wait_refresh", {wait.subject});
    case Wait::Kind::Branches:
      return Term::atom("wait_parallel");
    case Wait::Kind::Cleanup:
      return Term::atom("wait_undo");
    case Wait::Kind::GoalCondition:
      break;
  }
  return Term::atom("wait_goal_condition");
}

}  // namespace tenet
