// Builtins that look at goals and intentions without changing them.
#include "builtins/arguments.hpp"
#include "builtins/goal_search.hpp"
#include "builtins/groups.hpp"
#include "mind/declared/deliberator.hpp"
#include "mind/names.hpp"
#include "term/literal.hpp"

namespace tenet::builtins {
namespace {

// Offers `[Goal | IntentionId]` for the goals that have no intention, until `offer` returns true.
template <class Offer>
bool find_unintended(Mind& mind, const Term& pattern, Offer offer) {
  const auto offer_goal = [&](const Term& goal) {
    return offer(Term::cons(shift_variables(goal, 1), Term::variable(0)));
  };
  const auto offer_event = [&](const Event& event) {
    return is_new_goal(event) && could_match(pattern, event.literal.functor()) &&
           offer_goal(literal_of(event));
  };
  for (std::uint32_t i = 0; i < mind.agent.events.size(); ++i)
    if (offer_event(mind.agent.events[i])) return true;
  return (mind.agent.extras &&
          std::ranges::any_of(mind.agent.extras->suspended_events, offer_event)) ||
         (mind.agent.deliberation &&
          std::ranges::any_of(Deliberator(mind).idle_goals(pattern), offer_goal));
}

template <Stage stage>
bool each_goal(Call& call) {
  Mind& mind = call.mind();
  if (call.size() > 1) mind.society.note(Fate::Use::Id);
  const Term& pattern = literal_pattern(call, 0);
  const Term wanted = Term::cons(pattern, call.size() > 1 ? call[1] : call.fresh());
  return answer_by_search(call, unifying(call, wanted), [&](auto offer) {
    if (stage == Stage::Desired && find_unintended(mind, pattern, offer)) return;
    for (Intention* intention : intentions_with(mind, pattern, stage)) {
      if (stage == Stage::Intended && intention->suspended) continue;
      for (std::uint32_t depth = intention->frames.size(); depth-- > 0;) {
        if (!is_candidate(*intention, depth, stage, pattern)) continue;
        const Term goal = Mind::goal_of(*intention, depth);
        if (may_match(pattern, goal) && offer(Term::cons(goal, whole_number(intention->id))))
          return;
      }
    }
  });
}

bool has_plan(const Frame& frame) { return !frame.has(Frame::Pending | Frame::Inline); }

Term remaining_body(const Frame& frame) {
  if (frame.step == nullptr) return words.empty_body;
  Stack<Term> steps;
  for (const Term& body : elements(frame.plan->steps[frame.step->operand].continuation))
    for (const BodyStep& step : steps_of(body)) steps.push(*step.step);
  return make_body(steps.from(0));
}

// `[im(Label, Trigger, Body, Bindings), ...]`, with its variables made in `target`.
Term stack_of(Intention& intention, Bindings& target) {
  ListBuilder stack;
  for (std::uint32_t depth = intention.frames.size(); depth-- > 0;) {
    const Frame& frame = intention.frames[depth];
    if (!has_plan(frame)) continue;
    Term label = target.attach(frame.plan->label);
    if (const Span& span = frame.plan->source.span; span.file) {
      label = annotate(
          label, list_of({Term::structure(names.code_line, {Term::number(span.line())}),
                          Term::structure(names.code_src, {Term::string(span.file->url())})}));
    }
    stack.add(Term::structure(
        "im",
        {label,
         Term::structure(functor_of(frame.kind), {target.attach(Mind::goal_of(intention, depth))}),
         target.attach(remaining_body(frame)), bindings_as_term(intention, frame, target)}));
  }
  return stack.finish();
}

Term state_of(const Intention& intention, Bindings& target) {
  if (intention.suspended) return Term::atom("suspended");
  if (intention.state != Intention::State::Waiting) return Term::atom("running");
  Term reason = target.attach(Mind::reason_for_waiting(intention));
  if (intention.wait.kind != Wait::Kind::Action) reason = Term::structure("reason", {reason});
  return with_annotations(Term::atom("waiting"), list_of({reason}));
}

bool each_intention(Call& call) {
  Mind& mind = call.mind();
  mind.society.note(Fate::Use::Id);
  const bool only_current = call.size() == 4 && call[3].is_atom() && call[3].name() == "current";
  const Term wanted = list_of({call[0], call[1], call.size() > 2 ? call[2] : Term::nil()});
  return answer_from(call, wanted, [&](ListBuilder& answers) {
    for (Intention* intention :
         only_current ? Vector<Intention*>{mind.current} : mind.all_intentions()) {
      if (intention == nullptr || std::ranges::none_of(intention->frames, has_plan)) continue;
      if (call[0].is_number() && call[0].number() != static_cast<double>(intention->id)) continue;
      Bindings variables;
      answers.add(list_of({whole_number(intention->id), state_of(*intention, variables),
                           call.size() > 2 ? stack_of(*intention, variables) : Term::nil()}));
    }
  });
}

bool current_intention(Call& call) {
  Intention* intention = call.mind().current;
  if (intention == nullptr) return false;
  call.mind().society.note(Fate::Use::Id);
  Bindings variables;
  const Term stack = call.attach(stack_of(*intention, variables));
  return call.unify(Term::structure("intention", {whole_number(intention->id), stack}), call[0]);
}

bool is_suspended(Call& call) {
  call.mind().society.note(Fate::Use::Id);
  GoalPattern goal(call, GoalPattern::Binds::AtOnce);
  for (Intention* intention : goal.intentions(Stage::Intended)) {
    const bool waits = intention->state == Intention::State::Waiting;
    if ((!waits && !intention->suspended) || !goal.matches_any(*intention, Stage::Intended))
      continue;
    if (!waits) return call.give(1, Term::atom("suspend_ia"));
    const bool acts = intention->wait.kind == Wait::Kind::Action;
    return call.give(1,
                     acts ? Term::atom("act") : call.attach(Mind::reason_for_waiting(*intention)));
  }
  return false;
}

constexpr unsigned enumerates = Builtin::Backtracks | Builtin::SeesGoals;

constexpr Builtin goal_queries_table[] = {
    {.name = ".desire",
     .signature = "?Goal | ?Goal, -IntentionId",
     .doc = "Each goal that is being pursued, is suspended, or still waits for its plan.",
     .example = "+{ +!nap <- .wait(10) }; !!nap; .desire(nap); .wait(20); not .desire(nap)",
     .run = each_goal<Stage::Desired>,
     .reads = Reads::Anything,
     .traits = enumerates},
    {.name = ".intend",
     .signature = "?Goal | ?Goal, -IntentionId",
     .doc = "Each goal that has a plan running and is not suspended.",
     .example =
         "+{ +!nap(_) <- .wait(10) }; !!nap(short); .wait(1); .intend(nap(How)); How == short",
     .run = each_goal<Stage::Intended>,
     .reads = Reads::Anything,
     .traits = enumerates},
    {.name = ".intention",
     .signature = "?Id, ?State | ?Id, ?State, -Stack | ?Id, ?State, -Stack, ?current",
     .doc = "Each intention, or with `current` only the caller's. `State` is `running`, "
            "`suspended` or `waiting`. `Stack` lists "
            "`im(Label, Trigger, RemainingBody, Bindings)`, innermost first.",
     .example =
         ".intention(_, running, [im(_, _, { Step; _ }, _) | _], current); .internal_action(Step)",
     .run = each_intention,
     .reads = Reads::Anything,
     .traits = enumerates},
    {.name = ".current_intention",
     .signature = "-Intention",
     .doc = "The older way to get `intention(Id, Stack)` for the caller.",
     .example = ".current_intention(intention(Id, _)); .intention(Id, running)",
     .run = current_intention,
     .reads = Reads::Anything,
     .traits = Builtin::SeesGoals},
    {.name = ".suspended",
     .signature = "?Goal, -Reason",
     .doc = "Holds if the goal's intention is suspended or waits. `Reason` is `suspend_ia`, `act`, "
            "`waiting_ask`, or `wait(Id)` annotated "
            "with what it waits for.",
     .example = "+{ +!nap <- .wait(10) }; !!nap; .wait(1); .suspended(nap, wait(_)[time(10)])",
     .run = is_suspended,
     .reads = Reads::Anything,
     .traits = Builtin::SeesGoals},
};

}  // namespace

BuiltinGroup goal_queries() { return {"Looking at goals", goal_queries_table}; }

}  // namespace tenet::builtins
