// Acting on goals from outside their plans, and the meta-events that report their states.
#include "mind/mind.hpp"
#include "mind/names.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"
#include "term/print.hpp"

namespace tenet {

Term Mind::as_of(Intention& intention, std::uint32_t trail_size, const Term& term) {
  if (!term.is_open()) return term;
  Bindings& bindings = intention.bindings;
  const std::span<const std::uint32_t> later =
      bindings.trail.from(std::min(trail_size, bindings.trail.size()));
  Vector<Term> hidden;
  hidden.reserve(later.size());
  for (const std::uint32_t index : later)
    hidden.push_back(std::exchange(bindings.cells[index], Term::variable(index)));
  Term result;
  try {
    result = bindings.detach(term);
  } catch (const StepError&) {
    result = renumbered(term);  // It is cyclic, or huge.
  }
  for (std::size_t i = 0; i < later.size(); ++i) bindings.cells[later[i]] = std::move(hidden[i]);
  return result;
}

Term Mind::goal_of(Intention& intention, std::uint32_t depth) {
  const Frame& frame = intention.frames[depth];
  return as_of(intention, frame.chosen.trail,
               make_literal(intention.functor(frame), intention.arguments(frame),
                            intention.annotations(frame)));
}

std::string Mind::describe_goal(Intention& intention, std::uint32_t depth) {
  if (depth == 0 && intention.purpose == Purpose::Undo) return "an undo step";
  if (depth == 0 && intention.purpose == Purpose::Branch) return "a parallel branch";
  if (depth == 0 && intention.purpose == Purpose::Thought) return "reconsidering";
  if (depth == 0 && intention.purpose == Purpose::Planning) return "making a plan";
  if (depth == 0 && intention.purpose == Purpose::Refresh)
    return "the refresh of " + in_words(intention.duties().subject);
  const Term goal = with_annotations(goal_of(intention, depth), Term::nil());
  return in_words(Term::structure(functor_of(intention.frames[depth].kind), {goal}));
}

std::string Mind::describe_running_goal(Intention& intention) {
  const std::uint32_t depth = intention.event_frame();
  const bool is_routine =
      depth == 0 && (intention.purpose == Purpose::Refresh ||
                     intention.purpose == Purpose::Thought || intention.purpose >= Purpose::Undo);
  return (is_routine ? "" : "the plan for ") + describe_goal(intention, depth);
}

void Mind::announce(TriggerKind kind, const Term& goal, std::string_view state,
                    const Term& reason) {
  const bool is_test = kind == TriggerKind::Test || kind == TriggerKind::TestFailed;
  const TriggerKind meta = is_test ? TriggerKind::TestState : TriggerKind::AchieveState;
  if (!agent.plans->has_meta_plans || agent.plans->plans_for(meta, goal.functor()).empty()) return;
  Bindings apart;
  const Term literal = apart.attach(goal);
  const Term because =
      Term::structure("reason", {reason ? apart.attach(reason) : Term::string("")});
  const Term annotation =
      with_annotations(Term::structure("state", {Term::atom(state)}), list_of({because}));
  agent.extra().meta_events.push_back(
      {.kind = meta, .literal = annotate(literal, list_of({annotation}))});
  agent.has_tasks = attention = true;
}

void Mind::announce(Intention& intention, std::uint32_t depth, std::string_view state,
                    const Term& reason) {
  const Frame& frame = intention.frames[depth];
  const bool reports = frame.is_goal() || frame.kind == TriggerKind::AchieveFailed ||
                       frame.kind == TriggerKind::TestFailed;
  if (agent.plans->has_meta_plans && reports)
    announce(frame.kind, goal_of(intention, depth), state, reason);
}

void Mind::announce_top_goal(Intention& intention, std::string_view state, const Term& reason) {
  if (!agent.plans->has_meta_plans) return;
  const std::uint32_t depth = intention.event_frame();
  announce(intention, depth, state, reason);
}

void Mind::announce_end(Intention& intention, std::uint32_t depth, std::string_view state) {
  if (!agent.plans->has_meta_plans) return;
  announce(intention, depth, state);
  announce(intention, depth, "finished");
}

void Mind::interrupt(Intention& intention, Interrupt interrupt) {
  if (intention.purpose == Purpose::Undo && interrupt.kind == Interrupt::Kind::Drop &&
      intention.inherited_frames == 0)
    return;
  if (intention.frames.empty()) return;
  if (&intention != current) {
    withdraw(intention);
    return carry_out(intention, interrupt);
  }
  const Interrupt& earlier = intention.interrupt;
  if (earlier.kind == Interrupt::Kind::None || interrupt.depth <= earlier.depth)
    intention.interrupt = interrupt;
  attention = true;
}

void Mind::carry_out(Intention& intention, Interrupt interrupt) {
  if (intention.state != Intention::State::Running || intention.wait.result) withdraw(intention);
  const std::uint32_t depth = interrupt.depth;
  if (interrupt.kind == Interrupt::Kind::Drop || depth < intention.inherited_frames) {
    for (std::uint32_t i = intention.frames.size(); i-- > intention.inherited_frames;)
      if (intention.frames[i].is_goal()) announce_end(intention, i, "dropped");
    return end(intention, PlanEnd::Dropped);
  }

  leave_forks(intention, depth, false);
  if (interrupt.kind == Interrupt::Kind::Fail) return fail_goal(intention, depth, {});
  announce_end(intention, depth, "achieved");
  const Frame& goal = intention.frames[depth];
  const std::uint32_t outermost = goal.has(Frame::Handler) ? goal.handles : depth;
  const Bindings::Mark origin = intention.frames[outermost].origin;
  if (society.traces_declared) trace_end(intention, outermost, PlanEnd::Succeeded);
  discard_undos(intention, outermost);
  unwind(intention, outermost);
  intention.bindings.restore(origin);
  settle_up(intention, no_frame, Sequel::GoOn);
}

// The goal's frame stays for its handler, but without its plan, so it is no longer intended.
void Mind::fail_goal(Intention& intention, std::uint32_t depth, const Failure& failure) {
  Frame goal = intention.frames[depth];
  unwind(intention, depth);
  if (!goal.has(Frame::Pending)) intention.bindings.restore(goal.chosen);
  goal.flags = Frame::Pending | (goal.flags & Frame::Qualified);
  goal.step = nullptr;
  intention.frames.push(goal);
  fail(intention, failure);
}

void Mind::start_deadline(Intention& intention) {
  const Term deadline =
      find_annotation(intention.annotations(intention.top()), names.hard_deadline);
  if (!deadline[0].is_number())
    return warn(current_span(intention),
                "hard_deadline needs a number of milliseconds, not " + to_text(deadline[0]));
  intention.top().flags |= Frame::Timed;
  intention.deadlines.push_back({set_timer(deadline[0].number(), {.kind = Timer::Kind::Deadline,
                                                                  .intention = intention.handle}),
                                 intention.frames.size() - 1});
}

// After a fork, the guard may have passed to another branch.
void Mind::fail_guarded(TimerKey guard, Handle first_holder, const Failure& failure) {
  const auto has_guard = [guard](const Box<Intention>& each) {
    return each && std::ranges::count(each->deadlines, guard, &Deadline::timer) > 0;
  };
  auto* holder = agent.intentions.begin() + first_holder;
  if (!has_guard(*holder)) holder = std::ranges::find_if(agent.intentions, has_guard);
  if (holder == agent.intentions.end()) return;
  Intention& intention = agent.intention((*holder)->handle);
  const std::uint32_t depth =
      std::ranges::find(intention.deadlines, guard, &Deadline::timer)->depth;
  withdraw(intention);
  leave_forks(intention, depth, false);
  fail_goal(intention, depth, failure);
}

void Mind::suspend(Intention& intention, std::string_view reason) {
  using State = Intention::State;
  if (intention.suspended) return;
  if (society.traces_declared) trace_state(intention, "suspended", std::string(reason));
  announce_top_goal(intention, "suspended", Term::atom("suspend_ia"));
  attention = true;
  const State state = intention.state;
  if (state == State::Ready || state == State::Posted) withdraw(intention);
  intention.suspended = true;
  if (state == State::Ready) make_ready(intention);
  if (state == State::Posted)
    intention.top().has(Frame::Pending) ? queue_event_of(intention) : make_ready(intention);
  if (state == State::Waiting) claim_floor(intention);
}

void Mind::resume(Intention& intention, std::string_view reason) {
  using State = Intention::State;
  if (!intention.suspended) return;
  if (society.traces_declared) trace_state(intention, "resumed", std::string(reason));
  announce_top_goal(intention, "resumed", Term::atom("resume_ia"));
  const State state = intention.state;
  if (state == State::Posted) withdraw(intention);
  intention.suspended = false;
  if (state == State::Posted) return queue_event_of(intention);
  if (state == State::Waiting)
    return announce_top_goal(intention, "waiting", reason_for_waiting(intention));
  if (state != State::Held) return;
  announce_top_goal(intention, "executing");
  make_ready(intention);
}

// For an event that has been taken out of its queue.
void Mind::discard(const Event& event) {
  if (event.origin == Event::Origin::Mail) note_mail_taken(event);
  if (event.intention == no_handle) return;
  Intention& intention = agent.intention(event.intention);
  intention.state = Intention::State::Running;
  carry_out(intention, {Interrupt::Kind::Drop});
}

}  // namespace tenet
