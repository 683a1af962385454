// Running agents, and waking them.
#include "mind/restore.hpp"
#include "world/agent_system.hpp"

namespace tenet {

void AgentSystem::schedule(AgentId id) {
  if (!std::exchange(seats_[id].runnable, true)) runnable_.push_back(id);
}

std::int64_t AgentSystem::run_round(Chooser& chooser) {
  round_.swap(runnable_);
  runnable_.clear();
  if (round_.size() > 1) {
    if (!std::ranges::is_sorted(round_)) std::ranges::sort(round_);
    chooser.order(round_);
  }

  std::int64_t longest = 0;
  for (const AgentId id : round_) {
    Seat& seat = seats_[id];
    seat.runnable = false;
    if (!seat.agent) continue;
    Agent& agent = *seat.agent;
    running_ = &agent;
    Mind mind(agent, *this, spares_.intentions);
    // Or an agent that goes from one long query to the next would never take its input.
    mind.stops_after_query = !delayed_inputs_.empty() && delayed_inputs_.contains(id);
    longest = std::max(longest, mind.run(chooser.slice()));
    if (mind.stops_after_query && agent.preempted == no_handle) {
      const auto inputs = delayed_inputs_.extract(id);
      for (Input& input : inputs.mapped()) {
        try {
          give(id, std::move(input));
        } catch (const StepError& error) {
          mind.warn({}, std::string("an input is refused: ") + error.what());
        }
      }
    }
    if (shared.has_news()) [[unlikely]]
      shared.take_back_writes();
    if (mind.has_work()) schedule(id);
    if (std::min(agent.next_timer, seat.death) != seat.alarm) set_alarm(id);
  }
  running_ = nullptr;

  for (Delivery& delivery : outbox_) deliver(delivery.receiver, std::move(delivery.message));
  outbox_.clear();
  if (!requests_.empty()) [[unlikely]] {
    for (const Request& request : std::exchange(requests_, {})) request(*this);
    promised_names_.clear();
  }
  if (shared.has_news()) [[unlikely]]
    publish_shared();
  return longest;
}

void AgentSystem::deliver(AgentId id, Message message) {
  Agent& receiver = *seats_[id].agent;
  receiver.memory_estimate +=
      static_cast<std::int64_t>(sizeof(Message) + heap_bytes(message.content));
  receiver.mailbox.push(std::move(message));
  schedule(id);
}

void AgentSystem::set_alarm(AgentId id) {
  Seat& seat = seats_[id];
  if (seat.alarm != never) alarms_.erase({seat.alarm, id});
  seat.alarm = std::min(seat.agent->next_timer, seat.death);
  if (seat.alarm != never) alarms_.emplace(seat.alarm, id);
}

void AgentSystem::ring_alarms() {
  stopped = stopped || stop_time_ <= clock.now;
  if (shared_due_ <= clock.now) expire_shared();
  while (!alarms_.empty() && alarms_.begin()->first <= clock.now) {
    const AgentId id = alarms_.extract(alarms_.begin()).value().second;
    seats_[id].alarm = never;
    seats_[id].death <= clock.now ? remove(id) : schedule(id);
  }
}

void AgentSystem::give(AgentId id, Input input) {
  Agent& agent = *seats_[id].agent;
  schedule(id);
  if (agent.preempted != no_handle) return delayed_inputs_[id].push_back(std::move(input));
  const Restore acting(running_, static_cast<const Agent*>(&agent));
  Mind mind(agent, *this, spares_.intentions);
  agent.has_tasks = true;
  input(mind);
  if (agent.deliberation) mind.note_activity();
}

bool AgentSystem::give(const Term& name, Input input) {
  const auto id = ids_.find(name.bits());
  if (id == ids_.end()) return false;
  give(id->second, std::move(input));
  publish_shared();
  return true;
}

bool AgentSystem::inspect(const Term& name, const Input& look) {
  const auto id = ids_.find(name.bits());
  if (id == ids_.end()) return false;
  Agent& agent = *seats_[id->second].agent;
  const Restore acting(running_, static_cast<const Agent*>(&agent));
  const Restore unnoted(agent.noting_reads, false);
  Mind mind(agent, *this, spares_.intentions);
  look(mind);
  return true;
}

}  // namespace tenet
