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

}  // namespace tenet
