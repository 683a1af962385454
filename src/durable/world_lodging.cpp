// The image of a node of a cluster, whose agents come and go.
#include "durable/damage.hpp"
#include "durable/world_image.hpp"

namespace tenet::durable {

WorldImage::WorldImage(AgentSystem& system, ReadRows read, Refuse refuse, Lodging lodging)
    : system_(system),
      read_(std::move(read)),
      refuse_(std::move(refuse)),
      lodging_(std::move(lodging)) {
  Loader::Numbering& numbering = system.loader_.numbering();
  numbering.remembered.emplace();
  numbering.is_by_name = true;
  system.shared.attention.emplace();
  system.keeper = this;
}

std::shared_ptr<Edition> WorldImage::edition_now(std::int64_t program, Problems& problems) {
  if (const auto known = editions_now_.find(program); known != editions_now_.end())
    return known->second;
  std::shared_ptr<Edition> edition;
  guarded([&] { edition = edition_for(program, problems); });
  return has_errors(problems) ? nullptr : editions_now_[program] = edition;
}

AgentId WorldImage::lodge(const Term& name, const Values& row, std::shared_ptr<Edition> listed,
                          Problems& problems) {
  AgentId id = no_agent;
  guarded([&] {
    const std::int64_t program = integer_in(row[2]);
    const bool is_listed = listed != nullptr;
    if (!is_listed && integer_in(row[3]) != 0) return;
    const auto edition = is_listed ? std::move(listed) : edition_now(program, problems);
    if (!edition) return;
    // Taking a seat schedules it, which only the agent's own row may do.
    const std::size_t runnable = system_.outbox.still_runnable.size();
    id = system_.take_seat(name);
    if (system_.outbox.still_runnable.size() > runnable)
      system_.seats_[system_.outbox.still_runnable.pop()].is_scheduled = false;
    slot_of(id).edition = edition;
    slots_[id].is_listed = is_listed;
    slots_[id].knows_seat = false;
    restore_lodger_attention(name, *edition);
    if (program == edition->id) {
      fetch(id, nullptr);
      slots_[id].due = system_.seats_[id].is_scheduled ? unknown_due : due_of(id);
    } else {
      slots_[id].due = unknown_due;
      apply_edit(id, program, problems);
      report_misfits(problems);
    }
  });
  if (id == no_agent || has_errors(problems)) return no_agent;
  slots_[id].due <= at_once ? revive(id, false) : system_.set_alarm(id);
  return id;
}

void WorldImage::restore_lodger_attention(const Term& name, const Edition& edition) {
  if (!edition.shares_beliefs()) return;
  Unclaimed stored;
  for (const Values& row : read_(schema().watches, {std::string(name.name())}))
    stored.watches.push_back(text_in(row[1]));
  restore_watches(name, stored);
}

void WorldImage::evict(AgentId id) {
  const Term name = system_.seats_[id].name;
  Slot& slot = slot_of(id);
  if (const AgentSystem::Seat& seat = system_.seats_[id]; seat.has_alarm)
    system_.alarms_.erase({seat.agent->extras->alarm, id});
  slot = {.is_active = slot.is_active, .is_resting = slot.is_resting};
  system_.shared.forget(name);
  system_.vacate(id);
}

void WorldImage::forget_changes() {
  changes_.clear();
  bindery_.written_tables.clear();
  system_.shared.attention->clear();
}

}  // namespace tenet::durable
