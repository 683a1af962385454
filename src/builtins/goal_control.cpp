// Builtins that end, suspend and resume goals.
#include <ranges>

#include "builtins/goal_search.hpp"
#include "builtins/groups.hpp"
#include "mind/declared/deliberator.hpp"

namespace tenet::builtins {
namespace {

using Binds = GoalPattern::Binds;

// The instances of desires that have neither a plan nor a caller.
void end_idle_goals(Call& call, const Term& pattern, PlanEnd how) {
  if (!call.mind().agent.deliberation) return;
  Deliberator deliberator(call.mind());
  for (const Term& goal : deliberator.idle_goals(pattern))
    if (call.matches(pattern, call.attach(goal))) deliberator.end_idle_goal(goal, how);
}

template <Stage stage>
bool drop(Call& call) {
  Mind& mind = call.mind();
  if (call.size() == 0) {
    mind.interrupt(calling_intention(call), {Interrupt::Kind::Drop});
    return true;
  }
  GoalPattern goal(call, Binds::AtEnd);
  if (stage == Stage::Desired) end_idle_goals(call, call[0], PlanEnd::Dropped);
  for_each_of(mind, goal.intentions(stage), [&](Intention& intention) {
    if (goal.matches_any(intention, stage)) mind.interrupt(intention, {Interrupt::Kind::Drop});
  });
  if (stage != Stage::Intended)
    for (const Event& event : extract_events(mind.agent, std::ref(goal))) mind.discard(event);
  return goal.finish();
}

bool drop_future_intention(Call& call) {
  literal_pattern(call, 0);
  const auto posts_it = [&](const Plan::Step& step) {
    const bool posts =
        step.formula.is(Role::Step) && (step.formula.has(functor_of(StepKind::Achieve)) ||
                                        step.formula.has(functor_of(StepKind::Spawn)));
    return posts && may_match(step.formula[0], call[0]) &&
           call.matches(call.attach(step.formula[0]), call[0]);
  };
  const auto plans_it = [&](const Intention& intention) {
    const auto planned = std::ranges::find_if(
        std::views::reverse(intention.frames),
        [](const Frame& frame) { return !frame.has(Frame::Pending | Frame::Inline); });
    return planned.base() != intention.frames.begin() &&
           std::ranges::any_of(planned->plan->steps, posts_it);
  };
  for_each_of(call.mind(), intentions_where(call.mind(), plans_it), [&](Intention& intention) {
    if (plans_it(intention)) call.mind().interrupt(intention, {Interrupt::Kind::Drop});
  });
  return true;
}

bool drop_all_intentions(Call& call) {
  Mind& mind = call.mind();
  for_each_of(mind, mind.all_intentions(), [&](Intention& intention) {
    if (&intention != mind.current) mind.interrupt(intention, {Interrupt::Kind::Drop});
  });
  Vector<TimerKey> scheduled;
  for (const auto& [key, timer] : mind.agent.extra().timers)
    if (timer.kind == Timer::Kind::Post) scheduled.push_back(key);
  for (const TimerKey& key : scheduled) mind.cancel_timer(key);
  return true;
}

bool drop_all_desires(Call& call) {
  end_idle_goals(call, call.fresh(), PlanEnd::Dropped);
  drop_all_intentions(call);
  const auto is_goal = [](const Event& event) { return event.kind > TriggerKind::BeliefRemoved; };
  for (const Event& event : extract_events(call.mind().agent, is_goal)) call.mind().discard(event);
  return true;
}

bool drop_all_events(Call& call) {
  for (const Event& event :
       extract_events(call.mind().agent, [](const Event& /*event*/) { return true; }))
    call.mind().discard(event);
  return true;
}

// Ends the outermost match in each intention, which takes the inner ones with it.
void end_goals(Mind& mind, GoalPattern& goal, Interrupt::Kind how) {
  for_each_of(mind, goal.intentions(Stage::Desired), [&](Intention& intention) {
    std::uint32_t outermost = no_frame;
    for (std::uint32_t depth = intention.frames.size() - 1; depth != no_frame;
         depth = intention.live_below(depth))
      if (goal.matches(intention, depth, Stage::Desired)) outermost = depth;
    if (outermost != no_frame) mind.interrupt(intention, {how, outermost});
  });
}

bool succeed_goal(Call& call) {
  Mind& mind = call.mind();
  GoalPattern goal(call, Binds::AtEnd);
  end_idle_goals(call, call[0], PlanEnd::Succeeded);
  const Vector<Event> events = extract_events(mind.agent, std::ref(goal));
  end_goals(mind, goal, Interrupt::Kind::Succeed);
  for (const Event& event : events) {
    mind.announce(event.kind, literal_of(event), "achieved");
    mind.announce(event.kind, literal_of(event), "finished");
    mind.discard(event);
  }
  return goal.finish();
}

bool fail_goal(Call& call) {
  Mind& mind = call.mind();
  GoalPattern goal(call, Binds::AtEnd);
  end_idle_goals(call, call[0], PlanEnd::Dropped);
  const auto fail_event = [&](Event& event) {
    if (!goal(event)) return;
    mind.announce(event.kind, literal_of(event), "failed", Term::atom("drop_by_fail_goal"));
    event.kind = TriggerKind::AchieveFailed;
  };
  for (std::uint32_t i = 0; i < mind.agent.events.size(); ++i) fail_event(mind.agent.events[i]);
  if (mind.agent.extras) std::ranges::for_each(mind.agent.extras->suspended_events, fail_event);
  end_goals(mind, goal, Interrupt::Kind::Fail);
  return goal.finish();
}

bool done(Call& call) {
  if (call.size() == 1) return succeed_goal(call);
  const Intention& caller = calling_intention(call);
  const bool reacts = caller.owner != 0;
  const std::uint32_t depth = caller.event_frame(
      reacts ? caller.frames[caller.inherited_frames].enclosing : caller.frames.size() - 1);
  const Plan* plan = caller.frames[depth].plan;
  const std::uint64_t owner = reacts ? caller.owner : caller.id;
  const auto shares_goal = [&](const Intention& intention) {
    return (intention.id == owner || intention.owner == owner) && depth < intention.frames.size() &&
           intention.frames[depth].plan == plan;
  };
  for_each_of(call.mind(), intentions_where(call.mind(), shares_goal), [&](Intention& intention) {
    if (shares_goal(intention)) call.mind().interrupt(intention, {Interrupt::Kind::Succeed, depth});
  });
  return true;
}

bool suspend(Call& call) {
  Mind& mind = call.mind();
  if (call.size() == 0) {
    mind.suspend(calling_intention(call));
    return true;
  }
  GoalPattern goal(call, Binds::AtOnce);
  for_each_of(mind, goal.intentions(Stage::Desired), [&](Intention& intention) {
    if (goal.matches_any(intention, Stage::Desired)) mind.suspend(intention);
  });
  for (Event& event : mind.agent.events.extract_if(std::ref(goal))) {
    mind.announce(event.kind, literal_of(event), "suspended", Term::atom("suspend_ia"));
    mind.agent.extra().suspended_events.push_back(std::move(event));
  }
  return true;
}

bool resume(Call& call) {
  Mind& mind = call.mind();
  GoalPattern goal(call, Binds::AtOnce);
  for_each_of(mind, goal.intentions(Stage::Desired), [&](Intention& intention) {
    if (intention.suspended && goal.matches_any(intention, Stage::Desired)) mind.resume(intention);
  });
  for (Event& event : std::exchange(mind.agent.extra().suspended_events, {})) {
    if (goal(event)) {
      mind.announce(event.kind, literal_of(event), "resumed", Term::atom("resume_ia"));
      mind.post(std::move(event));
    } else {
      mind.agent.extras->suspended_events.push_back(std::move(event));
    }
  }
  return true;
}

constexpr Builtin goal_control_table[] = {
    {.name = ".drop_desire",
     .signature = "?Goal",
     .doc = "As `.drop_intention` and `.drop_event` together.",
     .example = "+{ +!nap(_) <- .wait(10) }; !!nap(1); !!nap(2); .drop_desire(nap(_)); not "
                ".desire(nap(_))",
     .run = drop<Stage::Desired>,
     .traits = Builtin::SeesGoals},
    {.name = ".drop_intention",
     .signature = " | ?Goal",
     .doc = "Ends every intention that pursues the goal, whole, and runs no failure plan. With no "
            "goal, ends the caller's.",
     .example = "+{ +!nap <- .wait(10) }; !!nap; .wait(1); .drop_intention(nap); not .intend(nap)",
     .run = drop<Stage::Intended>,
     .traits = Builtin::SeesGoals},
    {.name = ".drop_event",
     .signature = "?Goal",
     .doc =
         "Removes the goals that match and have no plan yet, with the intentions that posted them.",
     .example = "+{ @[atomic] +!try <- !!nap; .drop_event(nap); not .desire(nap) }; !try",
     .run = drop<Stage::Posted>,
     .traits = Builtin::SeesGoals},
    {.name = ".drop_future_intention",
     .signature = "?Goal",
     .doc = "Ends every intention whose current plan has a step that posts the goal.",
     .example = "+{ +!trip <- .wait(10); !pay }; !!trip; .wait(1); .drop_future_intention(pay); "
                "not .intend(trip)",
     .run = drop_future_intention,
     .traits = Builtin::SeesGoals},
    {.name = ".drop_all_intentions",
     .signature = "",
     .doc = "Ends every intention but the caller's, and cancels what `.at` has scheduled.",
     .example = "+{ +!nap <- .wait(10) }; !!nap; .wait(1); .drop_all_intentions; not .intend(nap)",
     .run = drop_all_intentions},
    {.name = ".drop_all_desires",
     .signature = "",
     .doc = "As `.drop_all_intentions`, and also removes the goals that have no plan yet.",
     .example = "+{ +!nap <- .wait(10) }; !!nap; .drop_all_desires; not .desire(nap)",
     .run = drop_all_desires},
    {.name = ".drop_all_events",
     .signature = "",
     .doc = "Empties the event queue, ending the intentions that waited in it.",
     .example = "+{ @[atomic] +!try <- !!nap; .drop_all_events; not .desire(nap) }; !try",
     .run = drop_all_events},
    {.name = ".succeed_goal",
     .signature = "?Goal",
     .doc = "Ends the goal as achieved, wherever it is pursued. Its caller goes on.",
     .example = "+{ +!find <- .succeed_goal(find); .fail }; !find",
     .run = succeed_goal,
     .traits = Builtin::SeesGoals},
    {.name = ".fail_goal",
     .signature = "?Goal",
     .doc = "Ends the goal as failed, wherever it is pursued. The `-!` event has no error "
            "annotations.",
     .example = "+{ +!find <- .fail_goal(find) }; +{ -!find <- +gave_up }; !find; ?gave_up",
     .run = fail_goal,
     .traits = Builtin::SeesGoals},
    {.name = ".done",
     .signature = " | ?Goal",
     .doc = "Ends the caller's goal as achieved; in a sub-plan that reacts to a belief, the goal "
            "that owns it. With a goal, it is `.succeed_goal`.",
     .example = "+{ +!find <- .done; .fail }; !find",
     .run = done,
     .traits = Builtin::SeesGoals},
    {.name = ".suspend",
     .signature = " | ?Goal",
     .doc = "Stops the intentions that have the goal, or the caller's, until `.resume`. A wait "
            "goes on meanwhile.",
     .example = "+{ +!nap <- .wait(10) }; !!nap; .suspend(nap); .wait(50); .desire(nap); "
                ".drop_desire(nap)",
     .run = suspend,
     .traits = Builtin::SeesGoals},
    {.name = ".resume",
     .signature = "?Goal",
     .doc = "Lets the suspended intentions that have the goal go on. The first match binds the "
            "goal's variables, so `.resume(job(_))` resumes one job.",
     .example = "+{ +!nap <- .suspend; +rested }; !!nap; .wait(1); .resume(nap); .wait(rested)",
     .run = resume,
     .traits = Builtin::SeesGoals},
};

}  // namespace

BuiltinGroup goal_control() { return {"Ending and suspending goals", goal_control_table}; }

}  // namespace tenet::builtins
