// The cycle of an artifact. Each of its intentions runs alone until it ends or waits, and only then
// does anything else get to see the beliefs.
#include "mind/declared/deliberator.hpp"
#include "mind/mediator.hpp"
#include "term/literal.hpp"

namespace tenet {

void Mind::serve() {
  Extras& extras = agent.extra();
  if (!extras.revisions) extras.revisions = Term::nil();
  first_atomic_frames_ = 1;
  std::size_t waits_in_order = 0;
  while (fuel > 0 && has_work()) {
    --fuel;
    if (agent.preempted != no_handle) {
      take(agent.intention(std::exchange(agent.preempted, no_handle)), Entry::Resume);
    } else {
      cause = 0;
      if (agent.deliberation) Deliberator(*this).tick();
      if (agent.conditional_intentions > 0) check_goal_conditions();
      serve_next(waits_in_order);
    }
    agent.has_tasks = !extras.woken.empty() || !extras.results.empty() ||
                      !extras.meta_events.empty() ||
                      (agent.deliberation && Deliberator(*this).has_work());
    if (agent.atomic == no_handle && agent.preempted == no_handle && extras.revisions.is_cons())
      society.mediator->publish(*this);
  }
}

// What has begun goes before what is new, so a waiting operation is not overtaken for ever.
void Mind::serve_next(std::size_t& waits_in_order) {
  Extras& extras = *agent.extras;
  if (agent.atomic != no_handle) {
    if (!give_turn()) select_event();
  } else if (!agent.events.empty()) {
    select_event();
  } else if (!agent.run_queue.empty()) {
    give_turn();
  } else if (!extras.meta_events.empty()) {
    for (Event& event : std::exchange(extras.meta_events, {})) post(std::move(event));
  } else if (!extras.woken.empty()) {
    // One at a time, since the first to go on may undo what the others wait for.
    if (extras.woken.size() != waits_in_order) sort_woken();
    waits_in_order = extras.woken.size() - 1;
    recheck_next_wait();
  } else if (!extras.results.empty()) {
    take_action_result();
  } else if (agent.next_timer <= society.clock.now && fire_timers()) {
    return;
  } else if (!agent.mailbox.empty()) {
    read_next_message();
  } else {
    agent.asleep = true;
  }
}

void Mind::log_revision(TriggerKind kind, const Term& functor, std::span<const Term> args,
                        const Term& annotations) {
  Term& log = agent.extras->revisions;
  log = Term::cons(Term::structure(functor_of(kind), {make_literal(functor, args, annotations)}),
                   std::move(log));
  if (society.tracing) log = Term::cons(Term::number(static_cast<double>(last_change)), log);
}

}  // namespace tenet
