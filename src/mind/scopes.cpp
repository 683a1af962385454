// What can change the choice of a plan or end a goal early: sub-plans, goal conditions and
// `select__option`.
#include "mind/mind.hpp"
#include "mind/names.hpp"
#include "mind/restore.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"

namespace tenet {
namespace {

bool has_subplans(const Frame& frame) {
  return !frame.has(Frame::Pending) && !frame.plan->subplans.empty();
}

bool is_for(const Plan& plan, TriggerKind kind, const Term& functor) {
  return plan.kind == kind && (!plan.functor || plan.functor.identical(functor));
}

bool has_subplan_for(const Frame& frame, TriggerKind kind, const Term& functor) {
  return has_subplans(frame) && std::ranges::any_of(frame.plan->subplans, [&](const auto& plan) {
           return is_for(*plan, kind, functor);
         });
}

// A reaction to a belief looks at every goal in progress. Any other event follows the source text.
bool is_reaction(const Intention& intention, std::uint32_t depth) {
  return intention.owner != 0 && depth == intention.inherited_frames;
}

std::uint32_t nearest_with_subplans(const Intention& intention, std::uint32_t depth) {
  while (depth != no_frame && !has_subplans(intention.frames[depth]))
    depth = intention.live_below(depth);
  return depth;
}

// The cells that the choice of a plan can bind: the event's arguments and the plan's slots.
Term frame_variables(const Frame& frame) {
  ListBuilder cells;
  for (std::uint32_t i = frame.goal; i < frame.base + frame.plan->slots; ++i)
    cells.add(Term::variable(i));
  return cells.finish();
}

}  // namespace

// The innermost frame whose sub-plans an event at `depth` can see.
std::uint32_t Mind::scope_of(const Intention& intention, std::uint32_t depth) {
  if (is_reaction(intention, depth)) return nearest_with_subplans(intention, depth - 1);
  while (depth-- > 0) {
    const Frame& caller = intention.frames[depth];
    if (!caller.has(Frame::Inline | Frame::Pending))
      return has_subplans(caller) ? depth : caller.enclosing;
  }
  return no_frame;
}

bool Mind::has_plans(const Intention& intention, TriggerKind kind, const Term& functor) const {
  if (!agent.plans->plans_for(kind, functor).empty()) return true;
  if (!agent.plans->has_subplans) return false;
  for (std::uint32_t scope = scope_of(intention, intention.frames.size()); scope != no_frame;
       scope = intention.frames[scope].enclosing)
    if (has_subplan_for(intention.frames[scope], kind, functor)) return true;
  return false;
}

const Plan* Mind::next_subplan(Intention& intention) {
  Frame& pending = intention.top();
  const bool reacts = is_reaction(intention, intention.frames.size() - 1);
  while (pending.enclosing != no_frame) {
    const auto& subplans = intention.frames[pending.enclosing].plan->subplans;
    while (intention.next_plan < subplans.size()) {
      const Plan& plan = *subplans[intention.next_plan++];
      if (is_for(plan, pending.kind, intention.functor(pending))) return &plan;
    }
    intention.next_plan = 0;
    pending.enclosing =
        reacts ? nearest_with_subplans(intention, intention.live_below(pending.enclosing))
               : intention.frames[pending.enclosing].enclosing;
  }
  // The library's plans get the event apart, in an intention of their own.
  if (reacts) intention.next_plan = no_frame;
  return nullptr;
}

void Mind::inherit_bindings(Intention& intention) {
  const Frame& pending = intention.top();
  const Frame& outer = intention.frames[pending.enclosing];
  ListBuilder variables;
  for (const std::uint32_t slot : outer.plan->slot_of_variable)
    variables.add(Term::variable(outer.base + slot));
  const bool sees_body = is_reaction(intention, intention.frames.size() - 1);
  Bindings& bindings = intention.bindings;
  const Term values = bindings.attach(
      as_of(intention, sees_body ? no_frame : outer.chosen.trail, variables.finish()));
  auto slot = pending.plan->slot_of_variable.begin();
  for (const Term& value : elements(values)) {
    if (!value.is_variable()) bindings.bind(pending.base + *slot, value);
    ++slot;
  }
}

void Mind::offer_to_subplans(const Event& event) {
  const auto could_react = [&](const Frame& frame) {
    return has_subplan_for(frame, event.kind, event.literal.functor());
  };
  std::vector<Awaiter> owners;
  for (const Intention* each : all_intentions())
    if (each->owner == 0 && !each->suspended && std::ranges::any_of(each->frames, could_react))
      owners.push_back({each->handle, each->id});

  for (const Awaiter owner : owners) {
    const Intention* original = find(owner);
    if (original == nullptr) continue;
    Intention& reaction = copy_intention(*original);
    reaction.owner = owner.id;
    reaction.inherited_frames = reaction.frames.size();
    push_event(reaction, Event(event));
    const Outcome outcome = choose_at_once(reaction);
    if (outcome == Outcome::Gone) continue;
    if (outcome != Outcome::Chosen) {
      release(reaction);
      continue;
    }
    if (society.tracing) trace_start(reaction, event.cause);
    reaction.state = Intention::State::Posted;
    agent.events.push(
        {.kind = event.kind, .origin = Event::Origin::Reaction, .intention = reaction.handle});
  }
}

void Mind::check_goal_conditions() {
  // By handle, since ending one goal may end other intentions.
  for (Handle handle = 0; handle < agent.intentions.size(); ++handle) {
    if (!agent.intentions[handle] || agent.intention(handle).conditional_frames == 0) continue;
    Intention& intention = agent.intention(handle);
    std::uint32_t outermost = no_frame;
    for (std::uint32_t depth = intention.frames.size() - 1; depth != no_frame;
         depth = intention.live_below(depth)) {
      const Frame& frame = intention.frames[depth];
      if (!frame.has(Frame::Conditional) ||
          frame.plan->goal_condition().identical(words.false_atom))
        continue;
      try {
        const Term condition = frame.plan->in_frame(frame.plan->goal_condition(), frame.base);
        const Restore protect(current, &intention);
        if (holds(as_of(intention, frame.chosen.trail, condition))) outermost = depth;
      } catch (const StepError& error) {
        warn(frame.plan->source.span,
             std::string("the goal condition counts as false: ") + error.what());
      }
    }
    if (outermost == no_frame) continue;
    interrupt(intention, {Interrupt::Kind::Succeed, outermost});
    note_activity();
  }
}

Term bindings_as_term(Intention& intention, const Frame& frame, Bindings& target) {
  ListBuilder pairs;
  for (const std::uint32_t slot : frame.plan->slot_of_variable) {
    if (frame.base + slot >= intention.bindings.cells.size()) continue;
    const Term value = Mind::as_of(intention, no_frame, Term::variable(frame.base + slot));
    if (!value.is_variable())
      pairs.add(Term::structure("map", {target.fresh(), target.attach(value)}));
  }
  return pairs.finish();
}

bool Mind::passes_filter(Intention& intention) {
  const Frame& frame = intention.top();
  const std::uint32_t depth = intention.frames.size() - 1;
  const Term literal = make_literal(intention.functor(frame), intention.arguments(frame),
                                    intention.annotations(frame));
  const Term option = Term::structure(
      names.select_option, {Term::structure(functor_of(frame.kind), {literal}),
                            Term::number(depth == 0 ? -1 : static_cast<double>(intention.id)),
                            frame.plan->in_frame(frame.plan->as_term(), frame.base), Term::nil()});
  Bindings apart;
  const Term known = apart.attach(intention.bindings.detach(option));
  return holds(Term::structure(names.select_option, {known[0], known[1], known[2],
                                                     bindings_as_term(intention, frame, apart)}));
}

Mind::Onward Mind::consider_option(Intention& intention) {
  const BeliefTable* filter = agent.beliefs.find(names.select_option);
  const bool has_filter = filter != nullptr && filter->size() > 0;
  const bool has_hook = counsel != nullptr && counsel->select_plan;
  if (!has_filter && !has_hook && ballot == nullptr) return Onward::Commit;
  const bool is_accepted = !has_filter || passes_filter(intention);

  const Frame& frame = intention.top();
  if (ballot != nullptr) {
    const bool wants_more =
        !is_accepted || ballot->add(intention, {frame.plan, frame.enclosing,
                                                intention.bindings.detach(frame_variables(frame))});
    return wants_more ? Onward::NextSolution : Onward::NextPlan;
  }
  PlanOptions& options = agent.extra().options;
  options.any_rejected |= !is_accepted;
  // After a wait for a refresh, the plans are tried again.
  const bool is_new = std::ranges::count(options.accepted, frame.plan, &PlanOption::plan) == 0;
  if (is_accepted && (has_hook ? is_new : options.accepted.empty()))
    options.accepted.push_back({frame.plan, frame.enclosing,
                                intention.bindings.detach(frame_variables(frame)),
                                has_hook ? label_in(intention, frame) : Term()});
  return is_accepted && has_hook ? Onward::NextPlan : Onward::NextSolution;
}

bool Mind::restore_option(Intention& intention) {
  if (ballot != nullptr) {
    const PlanOption* elected = ballot->decide();
    if (elected != nullptr) put_back(intention, *elected);
    return elected != nullptr;
  }
  if (agent.extra().options.accepted.empty()) return false;
  const Vector<PlanOption> options = std::exchange(agent.extra().options, {}).accepted;
  put_back(intention, options[counsel != nullptr ? advised_option(intention, options) : 0]);
  return true;
}

void Mind::put_back(Intention& intention, const PlanOption& option) {
  Frame& frame = intention.top();
  Bindings& bindings = intention.bindings;
  frame.plan = option.plan;
  frame.enclosing = option.enclosing;
  frame.base = option.plan->functor ? frame.goal : bindings.cells.size();
  bindings.extend(frame.base + option.plan->slots);
  bindings.unify(bindings.attach(option.cells), frame_variables(frame), *this);
}

}  // namespace tenet
