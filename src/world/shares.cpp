// A round on several threads.
#include <exception>

#include "term/sharing.hpp"
#include "world/agent_system.hpp"
#include "world/desk.hpp"

namespace tenet {
namespace {

// Enough to even out agents that differ in cost.
constexpr std::size_t shares_per_hand = 8;

}  // namespace

// Making an agent counts a reference to the plans and beliefs that the other threads are reading.
// So several are made at once, and those threads lose them from their caches less often.
void AgentSystem::run_share(std::size_t first, std::size_t end, Desk& desk) {
  while (first < end) {
    const std::size_t stop = std::min(end, first + Cohort::Spares::most);
    for (std::size_t i = first; i < stop; ++i)
      if (may_have_work(seats_[round_[i]])) present(round_[i], &desk.spare_agents);
    for (; first < stop; ++first) run_slice(round_[first], scratch_.slices[first], desk);
  }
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
      run_share(round_.size() * share / count, round_.size() * (share + 1) / count, desk);
    } catch (...) {
      errors[share] = std::current_exception();
    }
    done[share].store(true, std::memory_order_release);
  });
  end_slices();

  for (Outbox& share : std::span(scratch.outboxes).first(count - 1))
    outbox.take_all_but_mail(share);
  deliver_mail(outbox);
  for (Outbox& share : std::span(scratch.outboxes).first(count - 1)) deliver_mail(share);
  for (const std::exception_ptr& error : errors)
    if (error) std::rethrow_exception(error);
}

}  // namespace tenet
