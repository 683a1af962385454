// Running agents, on one thread or several, and applying what they asked for.
#include <exception>

#include "compile/probes.hpp"
#include "term/collection.hpp"
#include "term/sharing.hpp"
#include "world/agent_system.hpp"
#include "world/desk.hpp"

namespace tenet {
namespace {

// In a larger world, an agent that goes idle gives back its queues, and shares its beliefs with its
// neighbour if they have come to be the same.
constexpr std::size_t max_roomy_population = 1 << 14;
// Enough to even out agents that differ in cost.
constexpr std::size_t shares_per_hand = 8;
// One thread delivers the mail, and each message has to cross between caches.
constexpr std::int64_t min_steps_per_message = 100;
// Starting a slice takes about as long as this many steps.
constexpr std::int64_t steps_to_start = 8;

}  // namespace

void AgentSystem::run_rounds(std::int64_t steps, Time until, Chooser& chooser, Crew* crew) {
  outbox.awaits_outside = false;
  Desk desk(*this);
  Probes* const probes = compiler->probes.get();
  if (tracing || probes != nullptr) crew = nullptr;
  while (steps > 0 && has_runnable() && !stopped && !desk.awaits_outside &&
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
    if (!clock.is_real) set_time(std::min(clock.now + longest, until));
  }
  if (probes != nullptr) probes->move_to(Probes::asleep);
}

inline void AgentSystem::begin_round(Chooser& chooser) {
  ++rounds_;
  round_.clear();
  for (const AgentId id : outbox.still_runnable) round_.push(id);
  outbox.still_runnable.clear();
  if (senders_held_up_ > 0) [[unlikely]]
    rest_senders();
  if (round_.size() <= 1) return;
  if (!std::ranges::is_sorted(round_)) std::ranges::sort(round_);
  chooser.order(round_.from(0));
}

inline void AgentSystem::run_slice(AgentId id, std::int64_t steps, Desk& desk) {
  Seat& seat = seats_[id];
  seat.is_scheduled = false;
  if (!seat.agent) return;
  Agent& agent = *seat.agent;
  if (!desk.has_turn() && (seat.is_cloned || seat.has_delayed_inputs ||
                           (agent.deliberation && shares_beliefs_))) [[unlikely]]
    desk.await_turn();
  desk.serve(agent, id);
  Mind mind(agent, desk);
  // Or an agent that goes from one long query to the next would never take its input.
  mind.stops_after_query = seat.has_delayed_inputs;
  const std::int64_t taken = mind.run(steps);
  Outbox& out = desk.outbox;
  out.steps += taken;
  out.longest_slice = std::max(out.longest_slice, taken);
  if (seat.has_delayed_inputs && agent.preempted == no_handle) [[unlikely]]
    give_delayed_inputs(id, desk);
  if (desk.has_turn() && !shared.empty()) [[unlikely]]
    shared.take_back_writes();

  if (mind.has_work()) {
    seat.is_scheduled = true;
    out.still_runnable.push(id);
  } else if (seats_.size() > max_roomy_population) {
    agent.shrink();
    if (!seat.is_cloned && agent.intentions.empty() && !agent.deliberation) {
      if (desk.last_idle != nullptr) agent.beliefs.share_if_alike(desk.last_idle->beliefs);
      desk.last_idle = &agent;
    }
  }
  if (agent.next_timer != never || seat.has_alarm || seat.is_dying) out.new_alarms.push(id);
}

// Each share is a run of neighbours with an outbox of its own, so joining the outboxes in order
// gives what one thread would have.
void AgentSystem::run_in_shares(Chooser& chooser, Crew& crew) {
  const std::size_t count = std::min<std::size_t>(round_.size(), crew.size() * shares_per_hand);
  Scratch& scratch = scratch_;
  scratch.spare_intentions.resize(
      std::max<std::size_t>(scratch.spare_intentions.size(), crew.size() - 1));
  scratch.outboxes.resize(std::max(scratch.outboxes.size(), count - 1));
  scratch.slices.resize(round_.size());
  for (std::int32_t& steps : scratch.slices) steps = static_cast<std::int32_t>(chooser.slice());
  shares_beliefs_ = !shared.empty();

  std::vector<std::atomic<bool>> done(count);
  std::vector<std::exception_ptr> errors(count);
  crew.share_out(count, [&](std::size_t share, unsigned hand) {
    try {
      const Company company;
      Desk desk(*this, share == 0 ? outbox : scratch.outboxes[share - 1],
                hand == 0 ? scratch.own_spare_intentions : scratch.spare_intentions[hand - 1].stack,
                std::span(done).first(share));
      const std::size_t end = round_.size() * (share + 1) / count;
      for (std::size_t i = round_.size() * share / count; i < end; ++i)
        run_slice(round_[i], scratch.slices[i], desk);
    } catch (...) {
      errors[share] = std::current_exception();
    }
    done[share].store(true, std::memory_order_release);
  });

  for (Outbox& share : std::span(scratch.outboxes).first(count - 1))
    outbox.take_all_but_mail(share);
  deliver_mail(outbox);
  for (Outbox& share : std::span(scratch.outboxes).first(count - 1)) deliver_mail(share);
  for (const std::exception_ptr& error : errors)
    if (error) std::rethrow_exception(error);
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

inline void AgentSystem::deliver_mail(Outbox& from) {
  outbox.messages += from.mail.size();
  for (auto& [sender, receiver, message] : from.mail) {
    if (receiver == no_agent) [[unlikely]] {
      deliver_to_all(sender, Message(std::move(message)));
    } else {
      deliver(sender, receiver, std::move(message));
    }
  }
  from.mail.forget(from.mail.size());  // Moved from.
  if (from.mail.bytes() > max_roomy_population * sizeof(Outbox::Delivery)) [[unlikely]]
    from.mail = {};
}

void AgentSystem::deliver_to_all(AgentId sender, const Message& message) {
  for (AgentId id = 0; id < seats_.size(); ++id) {
    if (!seats_[id].agent || id == sender) continue;
    Message copy = message;
    if ((copy.content.flags() & Term::Mutable) != 0)
      copy.content = CollectionCopier()(copy.content);
    deliver(sender, id, std::move(copy));
  }
}

void AgentSystem::deliver(AgentId sender, AgentId id, Message&& message) {
  hand_over(message.from);
  hand_over(message.content);
  Agent& receiver = *seats_[id].agent;
  // About the least that a message takes. The estimate only says when to measure.
  receiver.memory_estimate +=
      2 * sizeof(Message) + (message.content.is_string() ? message.content.text().size() : 0);
  receiver.mailbox.push(std::move(message));
  receiver.beliefs.prefetch();
  schedule(id);
  if (receiver.backlog() <= max_backlog || sender == no_agent) [[likely]]
    return;
  Seat& seat = seats_[sender];
  if (seat.is_dying) return;
  if (std::exchange(seat.held_up_by, id) == no_agent) ++senders_held_up_;
  seat.rests_until =
      static_cast<std::uint32_t>(rounds_ + 1 + Congestion::rest_for(receiver.backlog()));
}

}  // namespace tenet
