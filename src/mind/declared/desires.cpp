// How the instances of desires come to be: from `when`, and from callers.
#include <fmt/format.h>

#include "mind/choice/selector.hpp"
#include "mind/declared/state.hpp"
#include "term/literal.hpp"

namespace tenet {

const DesireDeclaration& Deliberator::desire_of(const Instance& instance) const {
  return catalog_.declarations->desires[instance.desire];
}

// The goal with a variable for each `out` argument.
Term Deliberator::identity(std::uint32_t desire, std::span<const Term> args) const {
  const DesireDeclaration& declaration = catalog_.declarations->desires[desire];
  Stack<Term, 8> parts;
  std::uint32_t outputs = 0;
  for (std::size_t i = 0; i < declaration.is_out.size(); ++i)
    parts.push(declaration.is_out[i] ? Term::variable(outputs++) : args[i]);
  return Term::structure(declaration.head.functor(), parts.from(0));
}

std::uint32_t Deliberator::instance_for(std::uint32_t desire, const Term& goal) {
  const auto [entry, is_new] = state_.desires[desire].instances.try_emplace(goal);
  if (is_new) entry->second = state_.instances.add({.goal = goal, .desire = desire});
  return entry->second;
}

// Only the head's variables: the rest of `when` is no part of an instance.
void Deliberator::values_of(const Instance& instance, Stack<Term, 16>& values) {
  const DesireDeclaration& desire = desire_of(instance);
  for (std::size_t i = 0; i < desire.variables.size(); ++i) values.push({});
  for (std::uint32_t i = 0; i < desire.head.arity(); ++i)
    bind(desire.head[i], instance.goal[i], values.from(0));
}

void Deliberator::mark_dirty(std::uint32_t index, bool has_changed) {
  Instance& instance = state_.instances[index];
  if (instance.goal.is_counted()) __builtin_prefetch(instance.goal.object());
  instance.has_changed |= has_changed;
  if (!std::exchange(instance.is_dirty, true)) state_.dirty.push_back(index);
  wake();
}

// `result` is as `View::result` says.
void Deliberator::offer(std::uint32_t desire, std::span<const Term> result, bool is_doubt,
                        bool added) {
  DesireState& desires = state_.desires[desire];
  const DesireDeclaration& declaration = catalog_.declarations->desires[desire];
  const Term goal = identity(desire, result);
  if (is_doubt) {
    std::uint32_t& count = desires.doubt_counts[goal];
    if (added && count++ == 0) desires.doubts.add(goal.args(), Term::nil(), true);
    if (added || --count > 0) return;
    desires.doubt_counts.erase(goal);
    desires.doubts.remove(desires.doubts.find_variant(goal.args()));
    for (BeliefTable::Scan scan = desires.lingering.scan(goal.args()); !scan.done();)
      mark_dirty(desires.instances.at(
          desires.lingering.bare_literal(desires.lingering.take(scan, goal.args()))));
    return;
  }

  const auto ranks = result.subspan(goal.arity());
  for (std::size_t i = 0; i < result.size(); ++i) {
    const bool is_usable = i < goal.arity()
                               ? !result[i].is_open() || declaration.is_out[i]
                               : result[i].is_number() && !std::isnan(result[i].number());
    if (is_usable) continue;
    if (added)
      mind_.warn(
          declaration.span,
          fmt::format(
              fmt::runtime(i < goal.arity()
                               ? "{} is no option, because it holds a variable"
                               : "{} is no option, because its priority or utility is no number"),
              in_words(goal)));
    return;
  }
  const std::uint32_t index = instance_for(desire, goal);
  Instance& instance = state_.instances[index];
  const Instance::Offer offered{ranks[0].number(), ranks[1].number(),
                                ranks.size() > 2 ? ranks[2].number() : 1};
  std::uint32_t& count = instance.offers[offered];
  added ? ++count : --count;
  if (count == 0) instance.offers.erase(offered);
  instance.cause = mind_.last_change;
  mark_dirty(index);
}

void Deliberator::move_to(Instance& instance, InstanceState state, std::string_view to,
                          std::string reason) {
  const InstanceState before = std::exchange(instance.state, state);
  const std::uint32_t index = state_.instances.index_of(instance);
  instance.is_claiming = false;
  if (state != InstanceState::Inhibited) leave_bench(index);
  if (state_.reconsideration) follow(index, before, to);
  if (state_.choices) Selector(mind_).follow(index, to);
  instance.reason = std::move(reason);
  if (!mind_.society.traces_declared) return;
  instance.entry = mind_.society.trace(
      {.kind = TraceEntry::Kind::Desire,
       .subject = in_words(instance.goal, true),
       .to = to,
       .reason = instance.reason,
       .causes = {std::exchange(instance.cause, 0), instance.entry},
       .at = desire_of(instance).span,
       .details = state_.passed_over.empty()
                      ? TraceEntry().details
                      : decltype(TraceEntry::details){{"plans", state_.passed_over}}});
}

void Deliberator::arise(std::uint32_t index, std::string reason) {
  Instance& instance = state_.instances[index];
  const DesireDeclaration& desire = desire_of(instance);
  instance.serial = ++agent_.serials;
  instance.entry = 0;
  instance.when_has_held = instance.when_holds;
  instance.is_late = instance.is_committed = instance.stays = instance.is_violated =
      instance.is_impossible = instance.is_own_doing = false;
  instance.is_discharged = instance.is_breached = false;
  instance.truth = Truth::Unknown;
  instance.retries = 0;
  instance.next_delay = 0;
  instance.failure = instance.result = Term();
  instance.plan_end.reset();
  begin_pass(instance);
  if (desire.deadline)
    instance.deadline =
        mind_.set_timer(*desire.deadline, {.kind = Timer::Kind::Late, .intention = index});

  Stack<Term, 16> values;
  values_of(instance, values);
  const auto value_of = [&](const Term& expression) {
    const Term value = mind_.try_to_evaluate(renumbered(substituted(expression, values.from(0))));
    return value.is_number() && !std::isnan(value.number()) ? value.number() : 0;
  };
  if (instance.offers.empty()) {
    instance.own_priority = value_of(desire.priority);
    instance.utility = value_of(desire.utility);
  }
  if (desire.is_norm)
    reason = fmt::format("the {} is in force: {}",
                         desire.is_prohibition() ? "prohibition" : "obligation", reason);
  desire.is_prohibition() ? move_to(instance, InstanceState::Dormant, "dormant", std::move(reason))
                          : move_to(instance, InstanceState::Option, "option", std::move(reason));
  if (desire.is_norm) announce(instance, "oblCreated", Term::nil());
  mark_dirty(index);
}

// The frames that the machinery itself pushes, to run or to fail an instance, are no calls.
bool Deliberator::is_desire(const Intention& intention) const {
  const Frame& frame = intention.top();
  const std::uint32_t* desire = frame.kind == TriggerKind::Achieve
                                    ? catalog_.desires.find(intention.functor(frame))
                                    : nullptr;
  if (desire == nullptr || (intention.frames.size() == 1 && intention.purpose == Purpose::Pursuit))
    return false;
  if (catalog_.declarations->desires[*desire].is_prohibition()) return false;
  return std::ranges::equal(catalog_.declarations->desires[*desire].head.args(),
                            intention.arguments(frame),
                            [](const Term& declared, const Term& given) {
                              return declared.is_open() || given.is_open() || declared == given;
                            });
}

void Deliberator::call(Intention& intention) {
  const Term called = Mind::goal_of(intention, intention.frames.size() - 1);
  const std::uint32_t desire = *catalog_.desires.find(called.functor());
  for (std::uint32_t i = 0; i < called.arity(); ++i) {
    if (!called[i].is_open() || catalog_.declarations->desires[desire].is_out[i]) continue;
    return mind_.fail(
        intention,
        {"wrong_arguments",
         fmt::format("argument {} of the desire {} has no value, and is not declared out", i + 1,
                     in_words(called))});
  }
  const std::uint32_t index = instance_for(desire, identity(desire, called.args()));
  Vector<std::uint32_t> path;
  if (intention.instance != no_instance && calls(index, intention.instance, &path)) {
    std::string cycle;
    for (const std::uint32_t each : path)
      cycle += in_words(state_.instances[each].goal) + " needs ";
    return mind_.fail(intention, {"cycle", "the goals form a cycle: " + cycle +
                                               in_words(state_.instances[index].goal)});
  }

  Instance& instance = state_.instances[index];
  intention.wait.subject = Term::number(index);
  intention.wait.yields_floor = true;
  mind_.block(intention, Wait::Kind::Desire);
  instance.callers.push_back(intention.handle);
  inherit_priority(instance, intention);
  if (serves_thought(intention)) release_for_thought(index);
  instance.cause = mind_.cause_of(intention);
  if (!instance.is_alive() && instance.members.empty()) {
    instance.annotations = called.annotations().is_open() ? Term() : called.annotations();
    const bool is_subgoal = intention.frames.size() > 1;
    arise(index, is_subgoal
                     ? "called by " + Mind::describe_goal(intention, intention.frames.size() - 2)
                     : "posted as a goal");
  }
  mark_dirty(index);
}

// The caller was stopped. If that stops the instance too, the caller ends after it.
void Deliberator::drop_caller(Intention& intention) {
  const auto index = static_cast<std::uint32_t>(intention.wait.subject.number());
  Instance& instance = state_.instances[index];
  if (std::erase(instance.callers, intention.handle) == 0) return;
  instance.callers_priority.reset();
  if (!instance.members.empty() && !is_wanted(instance))
    instance.awaiters.push_back(Mind::await(intention));
  mark_dirty(index);
}

Vector<Term> Deliberator::idle_goals(const Term& pattern) const {
  Vector<Term> goals;
  for (const Term& status : statuses(pattern)) {
    const Term& goal = status.head();
    const Instance& instance =
        state_.instances[state_.desires[*catalog_.desires.find(goal.functor())].instances.at(goal)];
    if (instance.members.empty() && instance.callers.empty() &&
        !desire_of(instance).is_prohibition())
      goals.push_back(goal);
  }
  return goals;
}

void Deliberator::end_idle_goal(const Term& goal, PlanEnd how) {
  const std::uint32_t index =
      state_.desires[*catalog_.desires.find(goal.functor())].instances.at(goal);
  state_.instances[index].plan_end = how;
  mark_dirty(index);
}

}  // namespace tenet
