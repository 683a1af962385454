// Taking up declarations again, after their state has come back from a store.
#include <fmt/format.h>

#include "mind/declared/place.hpp"
#include "mind/declared/reconsideration.hpp"
#include "mind/names.hpp"
#include "mind/restore.hpp"
#include "term/literal.hpp"

namespace tenet {

// Which facts were derived is told by their source, and which timers run by the timers.
void Deliberator::recall_derived(bool are_in_doubt) {
  for (std::uint32_t index = 0; index < state_.derived.size(); ++index) {
    const Derivation& derivation = catalog_.declarations->derivations[index];
    const BeliefTable* table = agent_.beliefs.find(derivation.functor);
    for (Row row = table != nullptr ? table->first() : no_row; row != no_row;
         row = table->next(row)) {
      if (!annotation_difference(names.from_derivation, table->entry(row).annotations).is_nil())
        continue;
      const Term fact = table->bare_literal(row);
      Support& support = state_.derived[index].facts[fact];
      support.is_present = true;
      support.has_waited = derivation.delay.has_value();
      support.was_weakened = are_in_doubt && derivation.is_recursive;
      if (are_in_doubt) touch(index, fact, false);
    }
  }
  for (const auto& [key, timer] : agent_.extra().timers) {
    if (timer.kind == Timer::Kind::Expiry) state_.expiry_timers[timer.intention] = key;
    if (timer.kind == Timer::Kind::After) state_.alarms.insert(timer.trigger.number());
    if (timer.kind != Timer::Kind::Held) continue;
    state_.derived[timer.intention].facts[timer.trigger].timer = key;
    if (are_in_doubt) touch(timer.intention, timer.trigger, false);
  }
}

void Deliberator::index_instances() {
  Vector<std::uint32_t> by_age;
  for (std::uint32_t index = 0; index < state_.instances.extent(); ++index)
    if (state_.instances[index].goal) by_age.push_back(index);
  std::ranges::sort(by_age, {},
                    [this](std::uint32_t index) { return state_.instances[index].serial; });
  for (const std::uint32_t index : by_age) {
    const Instance& instance = state_.instances[index];
    DesireState& desires = state_.desires[instance.desire];
    desires.instances.emplace(instance.goal, index);
    if (instance.is_lingering) desires.lingering.add(instance.goal.args(), Term::nil(), true);
    if (instance.is_holder) desires.holders.add(instance.goal.args(), Term::nil(), true);
    if (instance.seat) desires.bench.insert(*instance.seat);
  }
  for (std::uint32_t index = 0; index < state_.monitors.extent(); ++index)
    if (state_.monitors[index].formula)
      state_.monitors_by_serial[state_.monitors[index].serial] = index;
}

// Counting the leaves again gives the supports and the offers. It is no news to anyone, so what it
// queues is taken back.
void Deliberator::relink() {
  index_instances();
  const Restore work(state_.has_work, false);
  const Restore tasks(agent_.has_tasks, false);
  const Restore dirty(state_.dirty, {});
  const Restore strata(state_.strata, Vector<Stratum>(state_.strata.size()));
  Vector<std::tuple<bool, bool, EntryId>> before;
  for (const Instance& each : state_.instances.items)
    before.emplace_back(each.is_dirty, each.has_changed, each.cause);

  Vector<Row> by_age;
  for (Row node = 0; node < state_.nodes.extent(); ++node)
    if (state_.nodes[node].values && state_.nodes[node].parent != no_row) by_age.push_back(node);
  std::ranges::sort(by_age, {}, [this](Row node) { return state_.nodes[node].serial; });
  for (const Row node : by_age) {
    link_node(node);
    const ViewNode& linked = state_.nodes[node];
    if (linked.stage == catalog_.views[linked.view].view->stages.size()) count_leaf(node, true);
  }

  for (const Stratum& stratum : state_.strata) {
    for (const auto& [index, literal, is_doubt] : stratum.touched) {
      Derived& derived = state_.derived[index];
      Support& support = (is_doubt ? derived.doubts : derived.facts)[literal];
      support.is_touched = false;
      support.is_present = is_doubt;
      if (is_doubt) derived.unknown.add(literal.args(), names.from_derivation, false);
    }
  }
  for (std::size_t index = 0; index < before.size(); ++index) {
    Instance& each = state_.instances.items[index];
    std::tie(each.is_dirty, each.has_changed, each.cause) = before[index];
  }
  recall_derived(false);
}

// Forgets what it had from clauses that its declaration has lost.
void Deliberator::refit(std::uint32_t index) {
  Instance& instance = state_.instances[index];
  const DesireDeclaration& desire = desire_of(instance);
  if (!desire.goal) {
    instance.truth = Truth::Unknown;
    instance.is_violated = instance.awaits_refresh = false;
  }
  if (!desire.unless) instance.is_impossible = false;
  if (!desire.deadline) {
    mind_.cancel_timer(std::exchange(instance.deadline, {}));
    instance.is_late = false;
  }
  // Its place on the bench went by its rank, and it is about to be considered again.
  leave_bench(index);
  instance.callers_priority.reset();
  if (instance.state == InstanceState::Dormant && !desire.maintains && !desire.is_prohibition())
    move_to(instance, InstanceState::Option, "option", "it is no longer to be maintained");
  if (instance.wakes_on_change) begin_pass(instance);
  mark_dirty(index);
}

// Whatever the conditions gave before, they are all evaluated again, and only the differences
// raise events.
void Deliberator::reconcile() {
  index_instances();
  recall_derived(true);
  plant_views();
  for (std::uint32_t belief = 0; belief < state_.ledgers.size(); ++belief) arm_expiry(belief);
  for (std::uint32_t index = 0; index < state_.instances.extent(); ++index) {
    if (!state_.instances[index].goal) continue;
    refit(index);
  }
  for (const auto& [serial, index] : state_.monitors_by_serial)
    if (!std::exchange(state_.monitors[index].is_dirty, true))
      state_.dirty_monitors.push_back(index);
  listen_to_shared();
  adopt_declared_policy();
  wake();
}

bool Deliberator::send_again(std::uint64_t id) {
  const auto entry = state_.flights.find(id);
  if (entry == state_.flights.end()) return false;
  Flight& flight = entry->second;
  if (flight.declaration == nullptr || !flight.declaration->idempotent) return false;
  mind_.cancel_timer(flight.timer);
  flight.entry = trace_action(flight, "requested",
                              "it had no result when the process ended, and is idempotent");
  send(id);
  return true;
}

void Deliberator::give_up(std::uint64_t id, std::string error, std::string_view why) {
  Flight& flight = state_.flights.at(id);
  if (!std::exchange(flight.is_sent, true)) withdraw_approval(id, flight);
  // Its timeout may be overdue, and would fail it a second time.
  mind_.cancel_timer(flight.timer);
  mind_.receive({.id = id,
                 .failure = fmt::format("{} {}", in_words(flight.call), why),
                 .error = std::move(error)});
}

}  // namespace tenet
