// The cycle's side of declarations: how an intention waits for a desire, a refresh or a script.
#include "mind/declared/deliberator.hpp"
#include "mind/names.hpp"
#include "term/literal.hpp"
#include "term/rewrite.hpp"

namespace tenet {

const BeliefTable* Mind::shared_table(const Term& functor) {
  return agent.deliberation ? Deliberator(*this).shared_table(functor) : nullptr;
}

const BeliefTable* Mind::consult(const Term& functor, std::span<const Term> args) {
  if (agent.noting_reads) note_read(functor, args);
  if (agent.deliberation) Deliberator(*this).meet(functor, args);
  return find_table(functor);
}

bool Mind::await_refresh(Intention& intention, std::uint32_t unknowns, bool fails_with_it) {
  const Awaited* awaited = Deliberator(*this).awaited_since(unknowns);
  if (awaited == nullptr) return false;
  if (awaited->failure) {
    if (fails_with_it) stated_failure = {.annotations = awaited->failure};
    return false;
  }
  const Term key = intention.wait.subject = awaited->key;
  agent.extra().watches.add(intention.handle, topic_of(key.functor(), key.args()),
                            intention.wait.watches);
  intention.wait.yields_floor = true;
  block(intention, Wait::Kind::Refresh);
  return true;
}

// The choice of a plan, or the step, starts over.
void Mind::finish_refresh_wait(Intention& intention) {
  end_wait(intention);
  if (intention.top().has(Frame::Pending)) return queue_event_of(intention);
  intention.top().resume = intention.top().step;
  make_ready(intention);
}

void Mind::start_chosen(Intention& intention, EntryId because, std::string_view reason) {
  if (traces_plan(intention, 0)) trace_start(intention, because, reason);
  make_ready(intention);
}

Term Mind::result_of(Intention& intention) {
  const Frame& root = intention.frames[0];
  return as_of(intention, no_frame,
               make_literal(intention.functor(root), intention.arguments(root), Term::nil()));
}

void Mind::return_from_desire(Intention& intention, const Term& result, const Term& failure) {
  withdraw(intention);
  if (failure) return fail(intention, {.annotations = failure, .is_past_top = true});
  const std::uint32_t depth = intention.frames.size() - 1;
  const Term goal = make_literal(intention.functor(intention.top()),
                                 intention.arguments(intention.top()), Term::nil());
  if (result && !unify_detached(intention, goal, with_annotations(result, Term::nil()))) {
    return fail(intention,
                {.id = "wrong_result",
                 .message = in_words(goal) + " does not match its result " + in_words(result),
                 .is_past_top = true});
  }
  intention.bindings.settle(intention.top().origin);
  unwind(intention, depth);
  go_on(intention);
}

bool Mind::is_scripted(const Term& action) const {
  if (!agent.plans->has_script_plans || society.imagination != nullptr) return false;
  const auto plans =
      agent.plans->plans_for(TriggerKind::Achieve, with_space(action, names.script).functor())
          .plans();
  return std::ranges::any_of(plans,
                             [](const Plan* plan) { return static_cast<bool>(plan->functor); });
}

void Mind::lend_floor(Intention& caller, Intention& script) {
  if (agent.atomic != caller.handle) return;
  caller.wait.yields_floor = true;
  agent.atomic = no_handle;
  ++script.atomic_frames;
}

void Mind::take_floor_back(Intention& caller, const Intention& script) {
  caller.wait.yields_floor = false;
  if (agent.atomic == script.handle) agent.atomic = no_handle;
  claim_floor(caller);
}

Term Mind::evaluated(const Term& detached) {
  if (!detached.is_open()) return detached;
  Bindings bindings;
  return bindings.detach(bindings.instantiate(bindings.attach(detached), *this));
}

Term Mind::try_to_evaluate(const Term& detached) {
  try {
    return evaluated(detached);
  } catch (const StepError&) {
    return detached;  // Whoever needs a value finds that it has none.
  }
}

}  // namespace tenet
