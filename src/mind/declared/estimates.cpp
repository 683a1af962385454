// What an agent observes of its instances, for a policy that learns, and how it sizes them up.
#include "mind/declared/reconsideration.hpp"

namespace tenet {
namespace {

// Keeps an infinite utility out of the arithmetic.
constexpr double greatest_value = 1e100;

}  // namespace

double Deliberator::seconds_since(Time time) const {
  return static_cast<double>(mind_.society.clock.now - time) / 1e6;
}

// For every change of state. `to` is its name in the trace.
void Deliberator::follow(std::uint32_t index, InstanceState before, std::string_view to) {
  const auto is_option = [](InstanceState state) {
    return state != InstanceState::Ended && state != InstanceState::Dormant;
  };
  const InstanceState now = state_.instances[index].state;
  if (!is_option(before) && is_option(now)) sight(index);
  if (is_option(before) && !is_option(now)) learn_from_end(index, to);
  if (now == InstanceState::Intended) return commit(index);
  if (Commitment* commitment = commitment_of(index)) {
    state_.watches.remove_all(commitment->watches);
    state_.reconsideration->commitments.erase(index);
  }
}

void Deliberator::sight(std::uint32_t index) {
  Reconsideration& all = *state_.reconsideration;
  all.sightings.resize(state_.instances.extent());
  all.sightings[index] = {.number = ++all.sightings_made, .since = mind_.society.clock.now};
  observe(index);
}

void Deliberator::commit(std::uint32_t index) {
  Reconsideration& all = *state_.reconsideration;
  if (catalog_.conflicts[state_.instances[index].desire].empty()) return;
  all.commitments.try_emplace(index, Commitment{.latest_sighting = all.sightings_made,
                                                .effort = all.sightings[index].effort,
                                                .marked_at = mind_.society.clock.now});
}

// After its `when` or its utility may have changed.
void Deliberator::observe(std::uint32_t index) {
  Reconsideration& all = *state_.reconsideration;
  const Instance& instance = state_.instances[index];
  Sighting& sighting = all.sightings[index];
  Commitment* commitment = commitment_of(index);
  const Time now = mind_.society.clock.now;
  if (instance.when_has_held && !instance.when_holds) {
    if (sighting.lapsed_at != never) return;
    sighting.lapsed_at = now;
    sighting.has_lapsed_by_own_plan = state_.actor != no_instance && calls(index, state_.actor);
    if (commitment == nullptr) return;
    commitment->situation.has_changed = commitment->situation.has_lapsed = true;
    return make_due(index);
  }

  sighting.lapsed_at = never;
  const double divisor = instance.offers.empty() ? 1 : instance.offers.rbegin()->first.divisor;
  sighting.effort = divisor > 0 && std::isfinite(divisor) ? divisor : 1;
  sighting.value = std::clamp(instance.utility * sighting.effort, -greatest_value, greatest_value);
  if (commitment == nullptr || commitment->effort == sighting.effort) return;
  const double progress = commitment->effort - sighting.effort;
  const double time = seconds_since(commitment->marked_at);
  // The first stretch includes whatever the plan needs to get going.
  const bool had_progressed = std::exchange(commitment->has_progressed, true);
  if (!had_progressed && all.experience.has_worked())
    all.start_up =
        std::lerp(all.start_up, time - all.experience.time_for(std::abs(progress)), 0.25);
  if (had_progressed && progress > 0) all.experience.worked(progress, time, commitment->actions);
  commitment->effort = sighting.effort;
  commitment->marked_at = now;
  commitment->actions = 0;
}

void Deliberator::learn_from_end(std::uint32_t index, std::string_view to) {
  const Instance& instance = state_.instances[index];
  const Sighting sighting = std::exchange(state_.reconsideration->sightings[index], {});
  if (catalog_.conflicts[instance.desire].empty()) return;
  reconsider::Experience& experience = state_.reconsideration->experience;
  const Commitment* commitment = commitment_of(index);
  const bool is_achieved = to == "achieved" || to == "dormant";
  // One that is satisfied as it arises never was an option.
  if (is_achieved && commitment == nullptr && sighting.since == mind_.society.clock.now) return;

  if (is_achieved && commitment != nullptr)
    experience.worked(commitment->effort, seconds_since(commitment->marked_at),
                      commitment->actions);
  if (is_achieved) experience.earned(std::max(sighting.value, 0.0), commitment == nullptr);
  // With no `achieve` to tell, a plan may run to its end long after the option has gone.
  const bool has_lapsed = sighting.lapsed_at != never;
  const bool was_in_vain = has_lapsed && !sighting.has_lapsed_by_own_plan &&
                           (!is_achieved || (commitment != nullptr && !desire_of(instance).goal));
  const double age =
      seconds_since(sighting.since) - (has_lapsed ? seconds_since(sighting.lapsed_at) : 0);
  to == "dropped" || was_in_vain ? experience.option_vanished(age) : experience.option_taken(age);
}

// Fills in the prospects of the holder's situation.
void Deliberator::estimate(std::uint32_t holder, std::uint32_t candidate) {
  const Reconsideration& all = *state_.reconsideration;
  Commitment& commitment = *commitment_of(holder);
  const auto prospect = [&](std::uint32_t index) -> reconsider::Prospect {
    const Sighting& sighting = all.sightings[index];
    return {sighting.value, sighting.effort, seconds_since(sighting.since)};
  };
  reconsider::Prospect& current = commitment.situation.current = prospect(holder);
  reconsider::Prospect& other = commitment.situation.candidate = prospect(candidate);

  // A rate needs values above zero, and utilities need not be.
  const double lowest = std::min(current.value, other.value);
  for (double* value : {&current.value, &other.value})
    *value += lowest < 0 ? -2 * lowest : lowest == 0 ? 1 : 0;
  if (all.sightings[holder].lapsed_at != never) current.value = 0;
  commitment.situation.is_urgent =
      std::pair(state_.instances[candidate].standing, state_.instances[candidate].priority) >
      std::pair(state_.instances[holder].standing, state_.instances[holder].priority);

  // If nothing shows how far it has come, time has to. One that is overdue may take much longer.
  if (const double usual = all.experience.time_for(current.effort);
      usual > 0 && !commitment.has_progressed) {
    const double done = seconds_since(commitment.marked_at) / usual;
    current.effort *= std::max(1 - done, done / 4);
  }
  if (candidate == holder) other = current;
  // The filter's choice is free, but the plans may do their own thinking as they start.
  commitment.situation.chooses_freely = all.start_up < all.experience.thinking_time() / 4;
}

}  // namespace tenet
