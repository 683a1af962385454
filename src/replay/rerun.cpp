#include "replay/rerun.hpp"

#include "mind/copying.hpp"
#include "mind/declared/state.hpp"
#include "replay/encoding.hpp"

namespace tenet::replay {
namespace {

constexpr Step steps_between_clock_readings = 1000;
constexpr std::clock_t spacings_in_a_hurry = 3;

}  // namespace

Rerun::Rerun(History& history, History::Snapshots::const_iterator from)
    : history_(history), offset_(from->first), absent_since_(from->second.absent_since) {
  if (from->second.system) {
    system_ = copy_of(*from->second.system);
    player_.emplace(*system_, from->second.outside);
    if (history.live().keeper != nullptr) system_->keeper = this;
    snapshot_time_ = std::clock();
    return;
  }
  snapshot_time_ = std::clock();
  build();
  system_->set_trace_level(history.live().trace_level);
}

Rerun::Rerun(History& history) : history_(history) {
  build();
  system_->set_trace_level(TraceLevel::All);
}

void Rerun::build() {
  const Chronicle& chronicle = history_.chronicle();
  system_ = Player::make_system(chronicle.setup);
  player_.emplace(*system_, chronicle.setup, chronicle.rows);
}

std::pair<Event, Offset> Rerun::peek() const {
  std::string_view bytes = history_.events_from(offset_);
  Event event = decode(bytes);
  return {std::move(event), history_.end() - bytes.size()};
}

void Rerun::play() {
  const auto [event, next] = peek();
  offset_ = next;
  player_->play(event);
}

bool Rerun::skip_towards(Step step) {
  if (is_at_end()) return false;
  const auto [event, next] = peek();
  const auto* batch = std::get_if<Batch>(&event);
  const bool is_there = batch != nullptr && steps() + batch->steps > step;
  // With no room for more, the snapshot that pays is the one for the next small move.
  if (batch != nullptr && (history_.is_full() && !is_survey ? is_there : steps() >= next_look_)) {
    next_look_ = steps() + (history_.spacing() > 0 ? steps_between_clock_readings : 1);
    const std::clock_t worth =
        history_.spacing() * (is_survey && !history_.is_full() ? 1 : spacings_in_a_hurry);
    if (std::clock() - snapshot_time_ >= worth) {
      history_.keep(offset_, *system_, player_->outside(), absent_since_);
      snapshot_time_ = std::clock();
    }
  }
  if (is_there) return false;
  offset_ = next;
  player_->play(event);
  system_->outbox.effects.clear();
  return true;
}

void Rerun::fetch(AgentId id) {
  const memory::Ceiling lifted(memory::unlimited);
  const History::Return& back = history_.return_of(id, absent_since_);
  Box<Agent> agent = back.agent;
  separate_collections(*agent);
  if (back.last_swap != 0) system_->shared.last_wins[agent->name] = back.last_swap;
  system_->put_back(id, std::move(agent));
}

void Rerun::note_active(std::span<const AgentId> ids) {
  for (const AgentId id : ids)
    if (const Term& name = system_->name_of(id)) system_->find(name);
}

std::shared_ptr<const Catalog> Rerun::catalog_of(AgentId id) const {
  const Agent& agent = *history_.return_of(id, absent_since_).agent;
  return agent.deliberation ? agent.deliberation->catalog : nullptr;
}

}  // namespace tenet::replay
