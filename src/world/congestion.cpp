#include "world/agent_system.hpp"

namespace tenet {

// Takes the agents that have to rest out of the round.
void AgentSystem::rest_senders() {
  const auto gone = std::ranges::remove_if(round_, [this](AgentId id) {
    Seat& seat = seats_[id];
    if (seat.held_up_by == no_agent) return false;
    const std::int32_t rounds_left = seat.rounds_to_rest(rounds_);
    if (rounds_left > 0 && is_worth_waiting_for(seat.held_up_by)) {
      congestion_.resting[seat.held_up_by].emplace(rounds_ + rounds_left, id);
      present(id);  // Its cohort keeps mail only for this round.
      return true;
    }
    seat.held_up_by = no_agent;
    --senders_held_up_;
    return false;
  });
  round_.forget(gone.size());
}

void AgentSystem::end_rest(AgentId id) {
  Seat& seat = seats_[id];
  if (seat.held_up_by == no_agent) return;
  --senders_held_up_;
  const auto resting = congestion_.resting.find(std::exchange(seat.held_up_by, no_agent));
  if (resting != congestion_.resting.end() &&
      resting->second.erase({rounds_ + seat.rounds_to_rest(rounds_), id}) > 0)
    outbox.still_runnable.push(id);
}

bool AgentSystem::is_worth_waiting_for(AgentId receiver) const {
  const Seat& seat = seats_[receiver];
  if (!seat.agent || seat.agent->backlog() <= max_backlog) return false;
  if (seat.is_scheduled || seat.agent->atomic == no_handle) return true;
  // What else an atomic intention waits for may be the sender's next message.
  const Intention& holder = seat.agent->intention(seat.agent->atomic);
  return holder.waits_for(Wait::Kind::Delay) || holder.waits_for_outside();
}

void AgentSystem::end_rests() {
  RoundNumber earliest = ~RoundNumber{0};
  bool waits_on_outside = false;
  for (auto entry = congestion_.resting.begin(); entry != congestion_.resting.end();) {
    auto& [receiver, senders] = *entry;
    const RoundNumber due = is_worth_waiting_for(receiver) ? rounds_ + 1 : ~RoundNumber{0};
    while (!senders.empty() && senders.begin()->first <= due)
      outbox.still_runnable.push(senders.extract(senders.begin()).value().second);
    if (senders.empty()) {
      entry = congestion_.resting.erase(entry);
      continue;
    }
    earliest = std::min(earliest, senders.begin()->first);
    waits_on_outside |= !seats_[receiver].is_scheduled;
    ++entry;
  }
  congestion_.next_round = never;
  if (has_runnable() || congestion_.resting.empty()) return;
  if (waits_on_outside) {
    congestion_.next_round = clock.now + Congestion::round_time;
  } else {
    // They hold each other up.
    rounds_ = earliest - 1;
    end_rests();
  }
}

}  // namespace tenet
