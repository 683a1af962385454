// What wakes an agent besides mail: its timers, and inputs from outside.
#include "mind/names.hpp"
#include "mind/restore.hpp"
#include "world/agent_system.hpp"
#include "world/desk.hpp"

namespace tenet {

void AgentSystem::set_alarm(AgentId id) {
  Seat& seat = seats_[id];
  Agent& agent = present(id);
  Time& alarm = agent.extra().alarm;
  const Time due = std::min(agent.next_timer, seat.is_dying ? deaths_.at(id) : never);
  if (seat.has_alarm && alarm == due) return;
  if (seat.has_alarm) alarms_.erase({alarm, id});
  alarm = due;
  seat.has_alarm = due != never;
  if (seat.has_alarm) alarms_.emplace(due, id);
}

void AgentSystem::ring_alarms() {
  stopped = stopped || stop_time_ <= clock.now;
  if (shared_due_ <= clock.now) expire_shared();
  while (!alarms_.empty() && alarms_.begin()->first <= clock.now) {
    const AgentId id = alarms_.extract(alarms_.begin()).value().second;
    seats_[id].has_alarm = false;
    seats_[id].is_dying&& deaths_.at(id) <= clock.now ? remove(id) : schedule(id);
  }
  if (congestion_.next_round <= clock.now) {
    ++rounds_;
    end_rests();
  }
}

void AgentSystem::ring_from_outside() {
  if (witness != nullptr) witness->note_alarm();
  if (!is_moved_by_fate_) ring_alarms();
}

namespace {

void hand(AgentSystem::Input&& input, Mind& mind) { input::take(std::move(input), mind); }

void hand(const SharedBeliefs::Change& change, Mind& mind) { Deliberator(mind).hear(change); }

void hand(AgentSystem::Notice notice, Mind& mind) {
  mind.post({.literal = Term::structure(names.shutting_down, {Term::number(notice.delay_ms)})});
}

void hand(AgentSystem::Delayed&& input, Mind& mind) {
  std::visit([&](auto& each) { hand(std::move(each), mind); }, input);
}

template <class Kind>
void apply_input(Kind&& input, Agent& agent, Desk& desk) {
  Mind mind(agent, desk);
  agent.has_tasks = true;
  hand(std::forward<Kind>(input), mind);
  if (agent.deliberation) mind.note_activity();
}

}  // namespace

// A template, so that an input which need not wait is never moved.
template <class Kind>
void AgentSystem::give_or_delay(AgentId id, Kind&& input) {
  Agent& agent = present(id);
  schedule(id);
  if (agent.preempted == no_handle) {
    Desk desk(*this, &agent, id);
    return apply_input(std::forward<Kind>(input), agent, desk);
  }
  seats_[id].has_delayed_inputs = true;
  delayed_inputs_[id].emplace_back(std::forward<Kind>(input));
}

void AgentSystem::give(AgentId id, Delayed input) { give_or_delay(id, std::move(input)); }

// The time that it has left is its own, so it does not rest.
void AgentSystem::give_notice(AgentId id, double delay_ms) {
  end_rest(id);
  give(id, Notice{delay_ms});
}

void AgentSystem::give_delayed_inputs(AgentId id, Desk& desk) {
  Agent& agent = present(id);
  seats_[id].has_delayed_inputs = false;
  const auto inputs = delayed_inputs_.extract(id);
  for (Delayed& input : inputs.mapped()) {
    try {
      apply_input(std::move(input), agent, desk);
    } catch (const StepError& error) {
      Mind(agent, desk).warn({}, std::string("an input is refused: ") + error.what());
    }
  }
}

bool AgentSystem::give(const Term& name, Input input) {
  const AgentId id = id_of(name);
  if (id == no_agent) return false;
  if (witness != nullptr) witness->note_input(name, input);
  if (is_moved_by_fate_) [[unlikely]] {
    // What it leads to may be for the fate to settle, so it waits for the agent's next move.
    seats_[id].has_delayed_inputs = true;
    delayed_inputs_[id].emplace_back(std::move(input));
    return true;
  }
  give_or_delay(id, std::move(input));
  publish_shared();
  return true;
}

bool AgentSystem::knock(const Term& name) {
  const AgentId id = id_of(name);
  if (id == no_agent || present(id).preempted == no_handle) return true;
  const auto is_knock = [](const Delayed& each) {
    return std::holds_alternative<Input>(each) &&
           std::holds_alternative<input::Knock>(std::get<Input>(each));
  };
  if (!seats_[id].has_delayed_inputs || std::ranges::none_of(delayed_inputs_.at(id), is_knock))
    give(name, input::Knock{});
  return false;
}

bool AgentSystem::wake(AgentId id) {
  if (id >= seats_.size()) return false;
  if (witness != nullptr) witness->note_wake(id);
  schedule(id);
  return true;
}

bool AgentSystem::inspect(const Term& name, const input::Code& look) {
  const AgentId id = id_of(name);
  if (id == no_agent) return false;
  Agent& agent = present(id);
  const Restore unnoted(agent.noting_reads, false);
  // A query may draw numbers, and the agent's own must stay the same.
  const Restore undrawn(agent.random, agent.random);
  Desk desk(*this, &agent, id);
  Mind mind(agent, desk);
  look(mind);
  return true;
}

}  // namespace tenet
