// Running agents, and applying what they asked for.
#include "compile/probes.hpp"
#include "world/agent_system.hpp"
#include "world/desk.hpp"

namespace tenet {
namespace {

// One thread delivers the mail, and each message has to cross between caches.
constexpr std::int64_t min_steps_per_message = 100;
// Starting a slice takes about as long as this many steps.
constexpr std::int64_t steps_to_start = 8;

}  // namespace

std::uint64_t AgentSystem::run_rounds(std::int64_t steps, Time until, Chooser& given_chooser,
                                      Crew* crew, std::uint64_t most_rounds) {
  Chooser& chooser = witness != nullptr ? witness->begin_batch(given_chooser) : given_chooser;
  outbox.awaits_outside = false;
  if (Fate* const given_fate = chooser.fate()) [[unlikely]] {
    make_move(*given_fate);
    if (witness != nullptr) witness->end_batch(1, until);
    return 1;
  }
  Desk desk(*this);
  Probes* const probes = compiler->probes.get();
  if (trace_level == TraceLevel::All || probes != nullptr || host != nullptr ||
      border.abroad != nullptr)
    crew = nullptr;
  std::uint64_t rounds = 0;
  while (steps > 0 && rounds < most_rounds && has_runnable() && !stopped && !desk.awaits_outside &&
         !outbox.awaits_outside && clock.now < until) {
    begin_round(chooser);
    const auto agents = static_cast<std::int64_t>(round_.size());
    const std::int64_t expected_steps = agents * usual_slice_;
    const bool is_large = agents > 1 &&
                          expected_steps >= (was_talkative_ ? Crew::sure_steps : Crew::min_steps) &&
                          crew != nullptr;
    if (is_large && crew->begin_round(expected_steps)) {
      run_in_shares(chooser, *crew);
    } else {
      for (const AgentId id : round_) {
        run_slice(id, chooser.slice(), desk);
        if (probes != nullptr) probes->move_to(Probes::runtime);
      }
      end_slices();
    }
    desk.last_idle = nullptr;
    end_round();

    const std::int64_t taken = std::exchange(outbox.steps, 0) + agents * steps_to_start;
    if (is_large) crew->end_round(taken);
    const std::int64_t messages = std::exchange(outbox.messages, 0);
    if (agents > 1) {
      usual_slice_ = taken / agents;
      was_talkative_ = taken < messages * min_steps_per_message;
    }
    steps -= taken + 1;
    const std::int64_t longest = std::exchange(outbox.longest_slice, 0);
    ++rounds;
    if (clock.is_real) continue;
    clock.now = std::min(clock.now + longest, until);
    if (next_timer() <= clock.now) [[unlikely]]
      ring_alarms();
  }
  if (probes != nullptr) probes->move_to(Probes::asleep);
  if (witness != nullptr) witness->end_batch(rounds, until);
  return rounds;
}

inline void AgentSystem::begin_round(Chooser& chooser) {
  ++rounds_;
  round_.clear();
  for (const AgentId id : outbox.still_runnable) round_.push(id);
  outbox.still_runnable.clear();
  if (keeper != nullptr) [[unlikely]]
    keeper->note_active(round_.from(0));
  if (senders_held_up_ > 0) [[unlikely]]
    rest_senders();
  if (round_.size() <= 1) return;
  if (!std::ranges::is_sorted(round_)) std::ranges::sort(round_);
  chooser.order(round_.from(0));
}

void AgentSystem::run_slice(AgentId id, std::int64_t steps, Desk& desk) {
  Seat& seat = seats_[id];
  seat.is_scheduled = false;
  if (!may_have_work(seat)) return;
  Agent& agent = present(id, &desk.spare_agents);
  const bool had_no_intention = agent.intentions_made == 0;
  if (!desk.has_turn() && (seat.is_cloned || seat.has_delayed_inputs ||
                           (agent.deliberation && shares_beliefs_))) [[unlikely]]
    desk.await_turn();
  desk.serve(agent, id);
  Mind mind(agent, desk);
  // Or an agent that goes from one long query to the next would never take its input.
  mind.stops_after_query = seat.has_delayed_inputs;
  const std::int64_t taken = watcher == nullptr ? mind.run(steps) : watcher->run_slice(mind, steps);
  Outbox& out = desk.outbox;
  out.steps += taken;
  out.steps_taken += std::min(taken, steps);
  out.longest_slice = std::max(out.longest_slice, taken);
  if (seat.has_delayed_inputs && agent.preempted == no_handle) [[unlikely]]
    give_delayed_inputs(id, desk);
  if (desk.has_turn() && !shared.empty()) [[unlikely]]
    shared.take_back_writes();

  if (agent.next_timer != never || seat.has_alarm || seat.is_dying) out.new_alarms.push(id);
  if (mind.has_work()) {
    seat.is_scheduled = true;
    out.still_runnable.push(id);
  } else if (is_crowded() || (had_no_intention && agent.intentions_made == 1)) [[unlikely]] {
    // Many an agent has just one thing to do, and then the next can use its memory.
    stow(seat, desk);
  }
}

// Before any mail is delivered.
void AgentSystem::end_slices() {
  if (std::exchange(cohorts_have_work_, false))
    for (Cohort& cohort : cohorts_) cohort.forget_work();
}

inline void AgentSystem::end_round() {
  for (const AgentId id : outbox.new_alarms) set_alarm(id);
  outbox.new_alarms.clear();
  deliver_mail(outbox);
  if (!outbox.requests.empty()) [[unlikely]] {
    for (const Outbox::Request& request : std::exchange(outbox.requests, {})) request(*this);
    promised_names_.clear();
  }
  if (!shared.empty()) [[unlikely]]
    publish_shared();
  if (!congestion_.resting.empty()) [[unlikely]]
    end_rests();
}

}  // namespace tenet
