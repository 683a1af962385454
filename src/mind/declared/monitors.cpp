// `@label[while(C)]`: a plan fails when C stops holding.
#include "mind/declared/state.hpp"
#include "mind/restore.hpp"

namespace tenet {

void Deliberator::start_monitor(Intention& intention) {
  Frame& frame = intention.top();
  const Term formula = Mind::as_of(intention, no_frame,
                                   frame.plan->in_frame(frame.plan->while_condition, frame.base));
  const std::uint32_t index = state_.monitors.add({.formula = formula,
                                                   .serial = ++agent_.serials,
                                                   .intention = intention.handle,
                                                   .is_dirty = true});
  state_.monitors_by_serial[agent_.serials] = index;
  state_.dirty_monitors.push_back(index);
  // It cannot take its caller's place, or the caller's condition would outlive it.
  frame.flags = (frame.flags & ~Frame::Tail) | Frame::Timed;
  intention.deadlines.push_back({{never, agent_.serials}, intention.frames.size() - 1});
  wake();
}

void Deliberator::stop_monitor(std::uint64_t serial) {
  const auto entry = state_.monitors_by_serial.extract(serial);
  if (entry.empty()) return;
  state_.watches.remove_all(state_.monitors[entry.mapped()].watches);
  state_.monitors.remove(entry.mapped());
}

// While the condition is unknown it keeps its last value, which was true.
void Deliberator::check_monitors() {
  for (const std::uint32_t index : std::exchange(state_.dirty_monitors, {})) {
    Monitor& monitor = state_.monitors[index];
    if (!std::exchange(monitor.is_dirty, false)) continue;
    const std::uint32_t unknowns = agent_.unknowns;
    agent_.extra().reads.clear();
    bool holds = true;
    try {
      const Restore noting(agent_.noting_reads, true);
      holds = mind_.holds(monitor.formula) || agent_.unknowns != unknowns;
    } catch (const StepError& error) {
      mind_.warn({}, std::string(error.what()) + ", so a while condition is unknown");
    }
    watch_reads(watcher(WatcherKind::Monitor, index), monitor.watches);
    if (holds) continue;
    const Restore cause(mind_.cause, mind_.last_change);
    mind_.fail_guarded(
        {never, monitor.serial}, monitor.intention,
        {"while_failed", "the plan's condition " + in_words(monitor.formula) + " no longer holds"});
  }
}

}  // namespace tenet
