// Makes the writes to shared beliefs known, and the changes that time brings to them.
#include "mind/declared/deliberator.hpp"
#include "world/agent_system.hpp"
#include "world/desk.hpp"

namespace tenet {

void AgentSystem::announce(const std::vector<SharedBeliefs::Change>& changes) {
  for (const SharedBeliefs::Change& change : changes) {
    for (const Term& name : shared.audience(change.key)) {
      const AgentId id = id_of(name);
      if (id == no_agent) {
        shared.unwatch(name, change.key);
      } else if (!name.identical(change.writer)) {
        give(id, change);
      }
    }
  }
}

void AgentSystem::publish_shared() {
  if (shared.empty()) return;
  if (border.abroad != nullptr) {
    outbox.awaits_outside |= shared.has_news();
    return;
  }
  while (shared.has_news()) {
    announce(shared.commit_writes());
    // Whoever asked is paused in the middle of its query, until the next round.
    for (const SharedBeliefs::Swap& swap : shared.take_swaps())
      inspect(swap.agent, [&](Mind& mind) { Deliberator(mind).settle_swap(swap); });
  }
  shared_due_ = shared.next_due();
}

void AgentSystem::expire_shared() {
  std::vector<SharedBeliefs::Change> changes = shared.expire(clock.now);
  for (SharedBeliefs::Change& change : changes) {
    if (trace_level == TraceLevel::None || change.before.status == Record::Status::Absent) continue;
    TraceEntry entry = describe_change(change.before, change.after);
    entry.details.emplace_back("shared", "true");
    change.after.entry = Desk(*this).trace(std::move(entry));
  }
  announce(changes);
  publish_shared();
}

}  // namespace tenet
