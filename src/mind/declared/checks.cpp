// Checking an instance: retire it if it is achieved, and drop it if it is impossible, late or
// unwanted.
#include <fmt/format.h>

#include "mind/declared/state.hpp"
#include "mind/names.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"

namespace tenet {
namespace {

// After these, trying anything else might do a thing twice, or go against a person's word.
bool is_final(const Term& failure) {
  return failure && (has_error(failure, "outcome_unknown") || has_error(failure, "denied") ||
                     find_annotation(failure, Term::atom("performed")));
}

}  // namespace

void Deliberator::check(std::uint32_t index) {
  Instance& instance = state_.instances[index];
  instance.is_dirty = false;
  if (!instance.goal) return;
  if (instance.has_changed) update_when(index);
  if (!instance.is_alive() && instance.members.empty()) conclude(index);
  if (!instance.is_alive()) return;
  if (state_.reconsideration && instance.state != InstanceState::Dormant) observe(index);
  const bool is_new = evaluate_conditions(index);
  if (std::exchange(instance.has_changed, false) || is_new) check_alive(index);
}

// While `when` is unknown it keeps its last value.
void Deliberator::update_when(std::uint32_t index) {
  Instance& instance = state_.instances[index];
  DesireState& desires = state_.desires[instance.desire];
  const std::span<const Term> args = instance.goal.args();
  const bool lingers =
      instance.offers.empty() && instance.when_holds && !desires.doubts.scan(args).done();
  if (std::exchange(instance.is_lingering, lingers) != lingers)
    lingers ? void(desires.lingering.add(args, Term::nil(), true))
            : void(desires.lingering.remove(desires.lingering.find_variant(args)));

  const bool held = std::exchange(instance.when_holds, lingers || !instance.offers.empty());
  if (held && !instance.when_holds && desire_of(instance).is_norm)
    instance.is_discharged |= state_.actor != no_instance && calls(index, state_.actor);
  instance.when_has_held |= instance.when_holds;
  instance.is_spent &= instance.when_holds;
  if (!instance.offers.empty()) {
    instance.own_priority = instance.offers.rbegin()->first.priority;
    instance.utility = instance.offers.rbegin()->first.utility;
  } else if (!instance.when_holds && instance.when_has_held && desire_of(instance).has_utility) {
    instance.utility = -std::numeric_limits<double>::infinity();
  }
}

// Returns whether anything came out differently.
bool Deliberator::evaluate_conditions(std::uint32_t index) {
  Instance& instance = state_.instances[index];
  const DesireDeclaration& desire = desire_of(instance);
  if (!desire.goal && !desire.unless) return false;
  Stack<Term, 16> values;
  values_of(instance, values);
  const auto before = std::tuple(instance.truth, instance.is_impossible, instance.awaits_refresh);

  Vector<Topic> reads;
  if (desire.unless) {
    const Truth impossible = test(desire.unless, values.from(0));
    if (impossible != Truth::Unknown) instance.is_impossible = impossible == Truth::True;
    if (desire.goal) reads = agent_.extra().reads;
  }
  if (desire.goal) {
    const std::uint32_t unknowns = agent_.unknowns;
    const Truth truth = test(desire.goal, values.from(0));
    const Awaited* awaited = truth == Truth::Unknown ? awaited_since(unknowns) : nullptr;
    instance.awaits_refresh = awaited != nullptr && !awaited->failure;
    if (truth != instance.truth)
      instance.is_own_doing =
          truth == Truth::True && state_.actor != no_instance && calls(index, state_.actor);
    if (truth != Truth::Unknown) instance.is_violated = truth == Truth::False;
    instance.truth = truth;
  }
  agent_.extras->reads.insert(agent_.extras->reads.end(), reads.begin(), reads.end());
  watch_reads(watcher(WatcherKind::Instance, index), instance.watches);

  if (instance.state == InstanceState::Waiting && instance.wakes_on_change &&
      !instance.has_changed) {
    begin_pass(instance);
    return true;
  }
  return before != std::tuple(instance.truth, instance.is_impossible, instance.awaits_refresh);
}

bool Deliberator::is_wanted(const Instance& instance) const {
  const DesireDeclaration& desire = desire_of(instance);
  if (desire.is_norm) return instance.is_discharged ? !instance.members.empty() : is_owed(instance);
  if (instance.when_holds) return true;
  if (instance.when_has_held &&
      (desire.maintains || desire.commitment == DesireDeclaration::Commitment::OpenMinded))
    return false;
  return !instance.callers.empty() || instance.stays ||
         (instance.when_has_held && instance.is_committed);
}

std::string Deliberator::explain(const Instance& instance, const Condition& condition) {
  Stack<Term, 16> values;
  values_of(instance, values);
  return explain(condition, values.from(0));
}

void Deliberator::check_alive(std::uint32_t index) {
  Instance& instance = state_.instances[index];
  const DesireDeclaration& desire = desire_of(instance);
  if (desire.is_prohibition()) return check_prohibition(index);
  const bool is_running = instance.state == InstanceState::Intended && !instance.members.empty();
  const std::optional<PlanEnd> plan_end =
      is_running ? std::nullopt : std::exchange(instance.plan_end, std::nullopt);
  const auto drop = [&](std::string_view error, const std::string& reason) {
    if (stop_plan(index, false, reason))
      end(index, "dropped", reason, failure_annotations(error, reason));
  };
  set_priority(index);

  if (plan_end == PlanEnd::Dropped) return drop("dropped", "the program dropped it");
  if (plan_end == PlanEnd::Failed && is_final(instance.failure))
    return end(index, "failed", "its plan failed: " + cause_of(instance.failure), instance.failure);
  if (plan_end == PlanEnd::Succeeded) return succeed(index, "the program declared it achieved");
  if (plan_end == PlanEnd::Finished && !desire.goal) return succeed(index, "its plan finished");
  if (!is_wanted(instance) && (instance.truth != Truth::True || desire.maintains))
    return drop("dropped", instance.when_has_held ? "its `when` no longer holds"
                                                  : "nothing wants it any more");

  if (instance.truth == Truth::True) {
    if (is_running && instance.is_own_doing) return;
    if (instance.state == InstanceState::Dormant && instance.members.empty())
      return release_callers(index);
    if (instance.state == InstanceState::Dormant) return;
    const std::string reason =
        explain(instance, desire.goal) + (is_running ? ", and not by its own plan" : "");
    if (stop_plan(index, true, reason)) succeed(index, reason);
    return;
  }
  if (instance.is_impossible && desire.commitment != DesireDeclaration::Commitment::Blind)
    return drop("impossible",
                (desire.is_norm ? "" : "it is impossible: ") + explain(instance, desire.unless));
  if (instance.is_late && !instance.is_discharged)
    return drop("deadline", fmt::format("its deadline of {} ms has passed", *desire.deadline));

  if (instance.state == InstanceState::Dormant && instance.truth == Truth::False)
    move_to(instance, InstanceState::Option, "option", explain(instance, desire.goal));
  if (instance.state == InstanceState::Dormant) return;
  update_holder(index);
  put_on_agenda(index);
}

void Deliberator::succeed(std::uint32_t index, std::string reason) {
  Instance& instance = state_.instances[index];
  const DesireDeclaration& desire = desire_of(instance);
  if (instance.goal.is_open() && desire.goal && instance.truth == Truth::True)
    instance.result = result_of_condition(instance);
  if (!desire.maintains || instance.truth != Truth::True)
    return end(index, "achieved", std::move(reason), {});

  begin_pass(instance);
  mind_.cancel_timer(std::exchange(instance.deadline, {}));
  instance.next_delay = 0;
  instance.is_committed = instance.is_late = false;
  move_to(instance, InstanceState::Dormant, "dormant", std::move(reason));
  update_holder(index);
  if (instance.members.empty()) release_callers(index);
}

// The `out` arguments as the plan left them if the condition agrees, and otherwise as it gives
// them.
Term Deliberator::result_of_condition(const Instance& instance) {
  const DesireDeclaration& desire = desire_of(instance);
  Term result;
  for (const Term& known : {instance.result ? instance.result : instance.goal, instance.goal}) {
    Vector<Term> values(desire.variables.size());
    for (std::uint32_t i = 0; i < known.arity(); ++i) bind(desire.head[i], known[i], values);
    solve(desire.goal, values, [&](Values solution) {
      result = renumbered(substituted(desire.head, solution));
      return false;
    });
    if (result) break;
  }
  return result;
}

// It keeps its conflicts, and its callers wait, until its plan has wound up.
void Deliberator::end(std::uint32_t index, std::string_view to, std::string reason,
                      const Term& failure) {
  Instance& instance = state_.instances[index];
  begin_pass(instance);
  state_.watches.remove_all(instance.watches);
  state_.watches.remove_all(instance.plan_watches);
  mind_.cancel_timer(std::exchange(instance.deadline, {}));
  instance.failure = failure;
  instance.is_spent = instance.when_holds && !instance.is_discharged;
  instance.has_news = true;
  desire_of(instance).is_norm ? conclude_norm(instance, to, reason)
                              : move_to(instance, InstanceState::Ended, to, std::move(reason));
  mark_dirty(index);
}

// For an instance that has ended, or not yet begun, and has no plan running.
void Deliberator::conclude(std::uint32_t index) {
  Instance& instance = state_.instances[index];
  update_holder(index);
  if (std::exchange(instance.has_news, false))
    instance.failure ? fail_callers(index) : release_callers(index);
  if (!instance.callers.empty()) return arise(index, "posted as a goal");
  if (instance.when_holds && !instance.is_spent) {
    instance.annotations = Term();
    return arise(index, "its `when` holds");
  }
  if (instance.when_holds || instance.is_dirty) return;
  state_.desires[instance.desire].instances.erase(instance.goal);
  state_.instances.remove(index);
}

// A subgoal has at least its callers' priority and standing.
void Deliberator::set_priority(std::uint32_t index) {
  Instance& instance = state_.instances[index];
  if (!instance.callers_priority) {
    instance.callers_priority = -std::numeric_limits<double>::infinity();
    instance.callers_standing = std::min(0, catalog_.obligation_standing);
    for (const Handle handle : instance.callers)
      inherit_priority(instance, agent_.intention(handle));
  }
  const double priority = std::max(instance.own_priority, *instance.callers_priority);
  const int standing = std::max(own_standing(instance), instance.callers_standing);
  const bool is_new = instance.priority != priority || instance.standing != standing;
  instance.priority = priority;
  instance.standing = standing;
  release_losers(instance);
  if (!is_new || instance.members.empty()) return;
  for (const Box<Intention>& intention : agent_.intentions) {
    if (!intention || intention->instance != index || !intention->waits_for(Wait::Kind::Desire))
      continue;
    const auto subgoal = static_cast<std::uint32_t>(intention->wait.subject.number());
    state_.instances[subgoal].callers_priority.reset();
    mark_dirty(subgoal);
  }
}

void Deliberator::inherit_priority(Instance& subgoal, const Intention& caller) {
  if (!subgoal.callers_priority) return;
  const Instance* outer =
      caller.instance != no_instance ? &state_.instances[caller.instance] : nullptr;
  subgoal.callers_standing =
      std::max(subgoal.callers_standing, outer != nullptr ? outer->standing : 0);
  if (outer != nullptr)
    subgoal.callers_priority = std::max(*subgoal.callers_priority, outer->priority);
}

}  // namespace tenet
