// Finding an agent's seat, and moving the agent in and out of memory.
#include "world/abroad.hpp"
#include "world/agent_system.hpp"
#include "world/desk.hpp"

namespace tenet {

// Whoever sits there now.
AgentId AgentSystem::seat_by_number(const Term& name) const {
  for (const auto& [series, first] : numbered_seats_)
    if (const auto position = series->position_of(name)) return first + *position;
  return no_agent;
}

AgentId AgentSystem::id_by_number(const Term& name) const {
  if (border.abroad != nullptr) [[unlikely]]
    return border.abroad->summon(name);
  const AgentId id = seat_by_number(name);
  return id < seats_.size() && seats_[id].name.identical(name) ? id : no_agent;
}

AgentId AgentSystem::take_seat(const Term& name) {
  const AgentId id = free_seats_.empty() ? seats_.size() : free_seats_.back();
  free_seats_.empty() ? void(seats_.push({})) : free_seats_.pop_back();
  if (seat_by_number(name) != id) ids_.emplace(name.bits(), id);
  seats_[id].name = name;
  schedule(id);
  return id;
}

void AgentSystem::bring_in(Seat& seat, Cohort::Spares* spares) const {
  const Cohort& cohort = cohorts_[seat.cohort];
  if (!seat.has_memo) seat.memo.random = stream_for(seat.name, cohort.births);
  seat.agent = cohort.make(seat.name, seat.memo, spares);
}

// Makes an idle agent small: it goes back to its cohort if it can. Otherwise it gives back its
// queues, and shares its beliefs with its neighbour if they have come to be the same.
void AgentSystem::stow(Seat& seat, Desk& desk) const {
  if (seat.cohort != no_cohort) {
    if (const auto memo = cohorts_[seat.cohort].put_away(seat.agent, desk.spare_agents)) {
      seat.memo = *memo;
      seat.has_memo = true;
      return;
    }
  }
  Agent& agent = *seat.agent;
  agent.shrink();
  if (!is_crowded() || seat.is_cloned || !agent.intentions.empty() || agent.deliberation ||
      agent.journal)
    return;
  if (desk.last_idle != nullptr) agent.beliefs.share_if_alike(desk.last_idle->beliefs);
  desk.last_idle = &agent;
}

}  // namespace tenet
