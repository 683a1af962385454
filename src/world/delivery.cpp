// From the outbox to the mailboxes.
#include "term/collection.hpp"
#include "term/sharing.hpp"
#include "world/agent_system.hpp"

namespace tenet {
namespace {

constexpr std::size_t max_kept_outbox_bytes = 1 << 20;

[[gnu::always_inline]] inline void put_in_mailbox(Agent& receiver, Message&& message) {
  hand_over(message.from);
  hand_over(message.content);
  // About the least that a message takes. The estimate only says when to measure.
  receiver.memory_estimate +=
      2 * sizeof(Message) + (message.content.is_string() ? message.content.text().size() : 0);
  receiver.mailbox.push(std::move(message));
}

}  // namespace

void AgentSystem::deliver_mail(Outbox& from) {
  outbox.messages += from.mail.size();
  for (auto& [sender, receiver, message] : from.mail) {
    if (receiver == no_agent) [[unlikely]] {
      deliver_to_all(sender, Message(std::move(message)));
    } else {
      deliver(sender, receiver, std::move(message));
    }
  }
  from.mail.forget(from.mail.size());  // Moved from.
  if (from.mail.bytes() > max_kept_outbox_bytes) [[unlikely]]
    from.mail = {};
}

// The absent members of a cohort have one copy between them.
void AgentSystem::deliver_to_all(AgentId sender, const Message& message) {
  const bool is_mutable = (message.content.flags() & Term::Mutable) != 0;
  if (sender != no_agent && seats_[sender].is_with_cohort()) present(sender);  // It gets none.
  std::vector<bool> is_addressed(cohorts_.size());
  for (AgentId id = 0; id < seats_.size(); ++id) {
    const Seat& seat = seats_[id];
    if (!seat.name || id == sender || is_artifact(seat)) continue;
    if (seat.is_with_cohort() && !is_mutable && cohorts_[seat.cohort].backlog() < max_backlog) {
      is_addressed[seat.cohort] = true;
      schedule(id);
      continue;
    }
    Message copy = message;
    if (is_mutable) copy.content = CollectionCopier()(copy.content);
    deliver(sender, id, std::move(copy));
  }
  for (std::size_t cohort = 0; cohort < cohorts_.size(); ++cohort) {
    if (!is_addressed[cohort]) continue;
    put_in_mailbox(cohorts_[cohort].addressee(), Message(message));
    cohorts_have_work_ = true;
  }
}

void AgentSystem::deliver(AgentId sender, AgentId id, Message&& message) {
  Agent& receiver = present(id);
  put_in_mailbox(receiver, std::move(message));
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
