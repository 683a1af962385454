// Running an instance's plans, one after another, and telling its callers how it went.
#include <fmt/format.h>

#include "mind/choice/selector.hpp"
#include "mind/declared/state.hpp"
#include "mind/names.hpp"
#include "mind/restore.hpp"
#include "term/literal.hpp"

namespace tenet {
namespace {

constexpr double first_delay = 1000;
constexpr double longest_delay = 60'000;

}  // namespace

bool Deliberator::has_tried(const Intention& intention, const Plan& plan) const {
  return std::ranges::count(state_.instances[intention.instance].tried, plan.name()) > 0;
}

// Its watches are left until the next choice of a plan, since this is called while they are
// notified.
void Deliberator::begin_pass(Instance& instance) {
  instance.tried.clear();
  if (instance.planning) {
    stop_planning(instance, "no plan is needed");
    instance.planning = {};
  }
  instance.wakes_on_change = instance.plan_has_failed = false;
  if (instance.delay.due != never) mind_.cancel_timer(std::exchange(instance.delay, {}));
}

// An intention with a plan chosen, which is in no queue yet; or null.
Intention* Deliberator::choose_plan(std::uint32_t index) {
  Instance& instance = state_.instances[index];
  Intention& intention = mind_.create_intention();
  intention.purpose = Purpose::Pursuit;
  intention.instance = index;
  Mind::push_event(intention,
                   {.kind = TriggerKind::Achieve,
                    .literal = instance.goal,
                    .annotations = instance.annotations ? instance.annotations : words.from_self});
  instance.wakes_on_change = false;
  agent_.extra().reads.clear();
  Outcome outcome{};
  {
    const Restore noting(agent_.noting_reads, true);
    outcome = desire_of(instance).choice.by == ChoiceRule::By::Order
                  ? mind_.choose_at_once(intention)
                  : Selector(mind_).choose(intention);
  }
  const bool is_volatile = std::ranges::count(agent_.extras->reads, Topic()) > 0;
  watch_reads(watcher(WatcherKind::PlanChoice, index), instance.plan_watches,
              !instance.tried.empty() && !desire_of(instance).is_norm);
  if (outcome == Outcome::Chosen) return &intention;
  const bool makes_plans = outcome == Outcome::NoPlan && desire_of(instance).plan_with;
  if (makes_plans && take_made_plan(index, intention)) return &intention;

  const std::string passed_over = mind_.society.traces_declared && outcome == Outcome::NoPlan
                                      ? mind_.plans_passed_over(intention, false)
                                      : "";
  if (outcome != Outcome::Gone) mind_.release(intention);
  // After the roll-outs it is asked again, and must not seem to be resting.
  instance.wakes_on_change = !state_.is_pondering;
  if (makes_plans) {
    make_plan(index, is_volatile, passed_over);
  } else if (outcome != Outcome::Unsure) {
    run_out_of_plans(index, is_volatile, passed_over);
  }
  return nullptr;
}

void Deliberator::pursue(std::uint32_t index, Intention& intention) {
  Instance& instance = state_.instances[index];
  instance.tried.push_back(intention.top().plan->name());
  std::string grounds = instance.planning ? note_plan_started(instance, intention) : "";
  if (state_.choices) grounds += Selector(mind_).begin_plan(intention);
  instance.is_committed = true;
  instance.is_stopping = false;
  instance.result = Term();
  if (instance.state != InstanceState::Intended)
    move_to(instance, InstanceState::Intended, "intended",
            instance.state == InstanceState::Inhibited
                ? "what it conflicts with no longer holds it back"
            : grounds.empty() ? "it has an applicable plan, and nothing outranks it"
                              : grounds);
  add_member(intention);
  update_holder(index);
  mind_.start_chosen(intention, instance.entry, grounds);
}

void Deliberator::run_out_of_plans(std::uint32_t index, bool is_volatile,
                                   const std::string& passed_over, const std::string& unmade,
                                   bool has_given_up) {
  Instance& instance = state_.instances[index];
  const DesireDeclaration& desire = desire_of(instance);
  const bool is_blind = desire.commitment == DesireDeclaration::Commitment::Blind;
  const bool has_tried = !instance.tried.empty();
  const auto growing_delay = [&] {
    return instance.next_delay = std::clamp(instance.next_delay * 2, first_delay, longest_delay);
  };
  std::string reason = has_tried ? "it is out of plans" : "no plan applies";
  if (instance.plan_has_failed) reason += ", and the last failed: " + cause_of(instance.failure);
  if (!unmade.empty()) reason += "; " + unmade;
  const Restore detail(state_.passed_over, passed_over);

  // It is not violated before its deadline, and no plan is repeated unless `retry` says so.
  const bool stays_in_force = desire.is_norm && desire.deadline;
  const bool is_untouched = !has_tried && !instance.is_committed;
  if (is_untouched || (stays_in_force && instance.retries >= desire.retries)) {
    if (!instance.callers.empty() && !is_blind && !stays_in_force) {
      instance.failure = failure_annotations(
          "no_plan", fmt::format("no plan applies to {}{}", in_words(instance.goal),
                                 unmade.empty() ? "" : ": " + unmade));
      if (!desire.maintains || !instance.when_holds)
        return end(index, "failed", reason, instance.failure);
      fail_callers(index);
    }
    if (instance.state != InstanceState::Option || instance.reason != reason)
      move_to(instance, InstanceState::Option, "option", reason);
    // No watch can tell when such a context changes.
    if (is_volatile && !has_tried && instance.delay.due == never)
      instance.delay =
          mind_.set_timer(growing_delay(), {.kind = Timer::Kind::NextPass, .intention = index});
  } else if (desire.maintains || is_blind) {
    instance.wakes_on_change = !instance.plan_has_failed && !has_given_up;
    wait_for_next_pass(
        index, has_tried || is_volatile ? std::optional(growing_delay()) : std::nullopt, reason);
  } else if (instance.retries < desire.retries) {
    instance.wakes_on_change = false;
    wait_for_next_pass(
        index, desire.retry_after,
        fmt::format("{}; retry {} of {} follows", reason, ++instance.retries, desire.retries));
  } else {
    end(index, "failed", reason,
        instance.failure ? instance.failure
                         : failure_annotations("no_plan", fmt::format("no plan achieved {}",
                                                                      in_words(instance.goal))));
  }
}

void Deliberator::wait_for_next_pass(std::uint32_t index, std::optional<double> delay,
                                     std::string reason) {
  Instance& instance = state_.instances[index];
  if (delay)
    instance.delay = mind_.set_timer(*delay, {.kind = Timer::Kind::NextPass, .intention = index});
  if (instance.state != InstanceState::Waiting || instance.reason != reason)
    move_to(instance, InstanceState::Waiting, "waiting", std::move(reason));
}

void Deliberator::add_member(Intention& intention) {
  state_.instances[intention.instance].members.push_back(intention.handle);
}

void Deliberator::remove_member(Intention& intention) {
  Instance& instance = state_.instances[intention.instance];
  if (std::erase(instance.members, intention.handle) == 0 || !instance.members.empty()) return;
  if (!instance.is_stopping && !instance.plan_end) instance.plan_end = PlanEnd::Dropped;
  instance.cause = mind_.cause_of(intention);
  mark_dirty(intention.instance);
  for (const Awaiter awaiter : std::exchange(instance.awaiters, {})) mind_.release_awaiter(awaiter);
}

void Deliberator::end_plan(Intention& intention, PlanEnd how, const Term& failure) {
  Instance& instance = state_.instances[intention.instance];
  if (instance.is_stopping || how == PlanEnd::Dropped || instance.members.empty()) return;
  if (instance.planning) note_plan_ended(instance, how, failure);
  // `.fail_goal` gives no error, and leaves nothing to try.
  instance.plan_end = failure && failure.is_nil() ? PlanEnd::Dropped : how;
  instance.plan_has_failed |= how == PlanEnd::Failed;
  if (state_.choices && how == PlanEnd::Failed) Selector(mind_).learn(intention.instance, false);
  instance.failure = failure;
  if (how == PlanEnd::Finished && instance.goal.is_open())
    instance.result = Mind::result_of(intention);
}

bool Deliberator::stop_plan(std::uint32_t index, bool by_success, const std::string& reason) {
  Instance& instance = state_.instances[index];
  if (instance.members.empty() || instance.is_stopping) return true;
  if (std::ranges::any_of(instance.members,
                          [this](Handle member) { return agent_.intention(member).is_atomic(); })) {
    state_.deferred.push_back(index);
    return false;
  }
  instance.is_stopping = true;
  const Restore cause(mind_.cause, instance.cause);
  mind_.stop(agent_.intention(instance.members.front()), by_success, reason);
  return true;
}

void Deliberator::resume_caller(Awaiter caller, const Term& result, const Term& failure) {
  Intention* intention = mind_.find(caller);
  if (intention == nullptr || intention->state != Intention::State::Waiting ||
      intention->wait.kind != Wait::Kind::Desire)
    return;
  mind_.return_from_desire(*intention, result, failure);
}

void Deliberator::release_callers(std::uint32_t index) {
  Instance& instance = state_.instances[index];
  instance.stays |= !instance.callers.empty();
  const Term result = instance.result ? instance.result : instance.goal;
  const Restore cause(mind_.cause, instance.entry);
  answer_requests(index, {});
  for (const Awaiter caller : take_callers(instance)) resume_caller(caller, result, {});
}

Vector<Awaiter> Deliberator::take_callers(Instance& instance) const {
  instance.callers_priority.reset();
  Vector<Awaiter> callers;
  for (const Handle handle : std::exchange(instance.callers, {}))
    callers.push_back({handle, agent_.intention(handle).id});
  return callers;
}

// The failure plan runs once, in an intention of its own. The callers then go on, or fail, with it.
void Deliberator::fail_callers(std::uint32_t index) {
  Instance& instance = state_.instances[index];
  const Term failure = instance.failure;
  // A goal that was only withdrawn, or given up by its callers, has not failed anyone.
  if (instance.callers.empty() && has_error(failure, "dropped")) return;
  answer_requests(index, failure);
  Intention& intention = mind_.create_intention();
  intention.purpose = Purpose::Epilogue;
  intention.duties().subject = Term::number(static_cast<double>(intention.id));
  state_.epilogues[intention.id] = {take_callers(instance), failure};
  Mind::push_event(intention,
                   {.kind = TriggerKind::Achieve,
                    .literal = instance.goal,
                    .annotations = instance.annotations ? instance.annotations : words.from_self});
  intention.duties().latest = instance.entry;
  mind_.fail(intention, {.annotations = failure});
}

bool Deliberator::has_failed_alone(const Intention& epilogue) const {
  const auto entry =
      state_.epilogues.find(static_cast<std::uint64_t>(epilogue.duties().subject.number()));
  return epilogue.frames.size() > 1 && !epilogue.frames[1].has(Frame::Pending) &&
         entry->second.callers.empty();
}

void Deliberator::end_epilogue(Intention& intention, PlanEnd how, const Term& failure) {
  const auto epilogue =
      state_.epilogues.extract(static_cast<std::uint64_t>(intention.duties().subject.number()));
  if (epilogue.empty()) return;
  const bool is_handled = how == PlanEnd::Finished || how == PlanEnd::Succeeded;
  const Term result = how == PlanEnd::Finished ? Mind::result_of(intention) : Term();
  for (const Awaiter caller : epilogue.mapped().callers)
    resume_caller(
        caller, result,
        is_handled ? Term() : (failure && !failure.is_nil() ? failure : epilogue.mapped().failure));
}

}  // namespace tenet
