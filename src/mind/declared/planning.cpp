// `plan_with`. A plan is made by an intention of its own, which takes turns with the others and
// commits the agent to nothing. The result then meets the filter as an applicable plan would.
#include <fmt/format.h>

#include "mind/choice/imagination.hpp"
#include "mind/declared/state.hpp"
#include "term/list.hpp"

namespace tenet {
namespace {

using Verdict = Planning::Verdict;

Term made_label() { return Term::atom("#plan_with"); }

Term internal_step(std::string_view name, Term argument) {
  return Term::structure(intern({name, 1, Role::InternalAction}), {std::move(argument)});
}

Term body_of(const Term& steps) { return make_body(ListBuilder(steps).items()); }

// The agent keeps it for as long as it runs.
const Plan& compile_made_plan(Mind& mind, const Term& goal, const Term& steps, const Span& span) {
  const Term trigger = Term::structure(functor_of(TriggerKind::Achieve), {goal});
  Problems none;
  const std::shared_ptr<Plan> plan = mind.society.compiler->compile_plan(
      {.term = renumbered(
           Term::structure(words.plan, {made_label(), trigger, words.true_atom, body_of(steps)})),
       .span = span},
      none);
  mind.retire(plan);
  return *plan;
}

std::string maker_of(const DesireDeclaration& desire) {
  return desire.ask ? "the model " + in_words(desire.plan_with[0]) : "search";
}

}  // namespace

bool Deliberator::is_planning(const Instance& instance) {
  return instance.planning && instance.planning->worker.id != 0;
}

// For an instance to which no written plan applies, and whose `intention` waits for one.
bool Deliberator::take_made_plan(std::uint32_t index, Intention& intention) {
  const Instance& instance = state_.instances[index];
  if (!instance.planning || instance.planning->verdict != Verdict::Made) return false;
  const Plan& plan = compile_made_plan(
      mind_, instance.goal, shift_variables(instance.planning->steps, instance.goal.arity()),
      desire_of(instance).span);
  Frame& frame = intention.top();
  frame.plan = &plan;
  frame.base = frame.goal;
  intention.bindings.extend(frame.base + plan.slots);
  frame.resume = &plan.instructions[plan.body];
  frame.begin(frame.resume, intention.bindings.mark());
  mind_.announce(intention, 0, "executing");
  return true;
}

void Deliberator::make_plan(std::uint32_t index, bool is_volatile, const std::string& passed_over) {
  Instance& instance = state_.instances[index];
  if (!instance.planning) instance.planning = Box<Planning>::make();
  Planning& planning = *instance.planning;
  if (is_planning(instance)) return;
  if (planning.verdict == Verdict::None) return start_planning(index);

  if (planning.verdict == Verdict::Impossible) {
    planning.verdict = Verdict::None;
    if (instance.tried.empty()) planning.attempts = 0;
    agent_.extra().reads.clear();
    for (const Term& pattern : elements(planning.reads))
      pattern.is_nil() ? void(is_volatile = true)  // It stands for the clock.
                       : mind_.note_read(pattern.functor(), pattern.args());
    watch_reads(watcher(WatcherKind::PlanChoice, index), instance.plan_watches, true);
  } else if (instance.tried.empty()) {
    // To try again at each change would cost as much each time, so it counts as a failed plan.
    instance.tried.push_back(made_label());
  }
  if (planning.failure) {
    instance.failure = planning.failure;
  } else if (!instance.failure || has_error(instance.failure, "departed") ||
             has_error(instance.failure, "no_plan")) {
    instance.failure = failure_annotations(
        "no_plan", fmt::format("no plan for {}: {}", in_words(instance.goal), planning.account));
  }
  run_out_of_plans(index, is_volatile, passed_over, planning.account,
                   planning.verdict == Verdict::GivenUp);
}

void Deliberator::start_planning(std::uint32_t index) {
  Instance& instance = state_.instances[index];
  const DesireDeclaration& desire = desire_of(instance);
  // Between two plans it keeps its conflicts.
  if (instance.state != InstanceState::Intended)
    move_to(instance, InstanceState::Option, "option",
            fmt::format("no plan applies, so {} is making one", maker_of(desire)));

  const Term next = Term::variable(0);
  const Term loop = Term::structure(
      words.loop, {words.true_atom, body_of(list_of({internal_step(".tenet.plan", next), next}))});
  const Plan& plan = compile_made_plan(mind_, Term::atom("planning"), list_of({loop}), desire.span);
  Intention& worker = mind_.start_routine(
      Purpose::Planning, {&plan, &plan.instructions[plan.body], Term::nil(), desire.span},
      "no plan applies to " + in_words(instance.goal), instance.entry);
  worker.duties().subject = Term::number(index);
  if (worker.duties().latest == 0) worker.duties().latest = instance.entry;

  Planning& planning = *instance.planning;
  planning.worker = {worker.handle, worker.id};
  planning.work = 0;
  planning.proposal = Term();
  planning.unknown = planning.refreshed = Term::nil();
}

// Null if the instance has no more use for it.
Instance* Deliberator::client_of(const Intention& worker) {
  if (worker.purpose != Purpose::Planning) return nullptr;
  const auto index = static_cast<std::uint32_t>(worker.duties().subject.number());
  Instance* instance = index < state_.instances.extent() ? &state_.instances[index] : nullptr;
  return instance != nullptr && instance->planning && instance->planning->worker.id == worker.id
             ? instance
             : nullptr;
}

Term Deliberator::go_on_planning(Intention& worker) {
  Instance* instance = client_of(worker);
  if (instance == nullptr || !desire_of(*instance).plan_with) {
    mind_.stop(worker, true, "no plan is needed");
    return words.true_atom;
  }
  if (mind_.society.planner == nullptr) throw StepError("no_plan", "this world has no planner");
  Planning& planning = *instance->planning;
  if (await_unknown(worker, planning)) return words.true_atom;

  const Term prompt = mind_.society.planner->work(mind_, *instance, planning);
  if (planning.verdict != Verdict::None) {
    if (mind_.society.tracing) mind_.trace_end(worker, 0, PlanEnd::Finished);
    mind_.stop(worker, true, planning.account);
  }
  if (!prompt) return words.true_atom;
  if (mind_.society.imagination != nullptr) mind_.society.imagination->give_up();
  const Term reply = Term::variable(0);
  return body_of(list_of({Term::structure(desire_of(*instance).ask, {prompt, reply}),
                          internal_step(".tenet.propose", reply)}));
}

// The refreshes run side by side. True if the step waits for one, and starts over.
bool Deliberator::await_unknown(Intention& worker, Planning& planning) {
  for (const Term& key : elements(planning.unknown)) meet(key.functor(), key.args());
  while (planning.unknown.is_cons()) {
    const Term key = planning.unknown.head();
    const std::uint32_t unknowns = agent_.unknowns;
    meet(key.functor(), key.args());
    if (mind_.await_refresh(worker, unknowns, false)) return true;
    planning.refreshed = Term::cons(key, planning.refreshed);
    planning.unknown = Term(planning.unknown.tail());
  }
  return false;
}

void Deliberator::take_proposal(Intention& worker, const Term& steps) {
  if (Instance* instance = client_of(worker)) instance->planning->proposal = steps;
}

void Deliberator::end_planning(Intention& worker, const Term& failure) {
  Instance* instance = client_of(worker);
  if (instance == nullptr) return;
  Planning& planning = *instance->planning;
  planning.worker = {};
  planning.search.reset();
  if (planning.verdict == Verdict::None) {
    const bool has_failed = failure && error_of(failure);
    planning.verdict = Verdict::GivenUp;
    planning.failure = has_failed ? failure : Term();
    planning.account = has_failed ? "making one failed: " + cause_of(failure)
                                  : "the program dropped the making of one";
  }
  put_on_agenda(state_.instances.index_of(*instance));
}

void Deliberator::stop_planning(Instance& instance, std::string_view reason) {
  instance.planning->search.reset();
  if (Intention* worker = mind_.find(std::exchange(instance.planning->worker, {})))
    mind_.stop(*worker, false, reason);
}

// Returns how the plan was made, or nothing for a written one.
std::string Deliberator::note_plan_started(Instance& instance, const Intention& intention) {
  Planning& planning = *instance.planning;
  stop_planning(instance, "a written plan applies");
  planning.is_running = intention.top().plan->name().identical(made_label());
  planning.steps = Term();
  if (planning.verdict == Verdict::Made) planning.verdict = Verdict::None;
  return planning.is_running ? planning.account : "";
}

void Deliberator::note_plan_ended(Instance& instance, PlanEnd how, const Term& failure) {
  Planning& planning = *instance.planning;
  if (!std::exchange(planning.is_running, false)) return;
  const bool has_failed = how == PlanEnd::Failed && !has_error(failure, "departed");
  const bool has_worked = how == PlanEnd::Finished && instance.truth == Truth::True;
  planning.mishap = has_failed ? failure : Term();
  if (planning.proposal && (has_failed || has_worked) && mind_.society.planner != nullptr)
    mind_.society.planner->remember(mind_, instance, has_worked);
}

// Before each action of a plan that was made, what is left of it must still achieve the goal.
void Deliberator::review_made_plan(Intention& intention) {
  const Instance& instance = state_.instances[intention.instance];
  if (!instance.planning || !instance.planning->is_running || intention.frames.size() > 1 ||
      !desire_of(instance).plan_with || mind_.society.planner == nullptr)
    return;
  // A model may have its reasons for further steps, but a search has no other than the goal.
  if (instance.truth == Truth::True && !desire_of(instance).ask)
    throw StepError("departed", "the world has departed from the plan: the goal holds already");
  const Frame& frame = intention.top();
  ListBuilder rest;
  const auto left = std::span(frame.plan->steps).subspan(frame.step->operand);
  for (const Plan::Step& step : left.first(std::min(left.size(), Planner::horizon + 1)))
    rest.add(frame.plan->in_frame(step.formula, frame.base));
  if (const auto flaw =
          mind_.society.planner->review(mind_, instance, intention.bindings.detach(rest.finish())))
    throw StepError("departed", "the world has departed from the plan: " + *flaw);
}

}  // namespace tenet
