// From the outbox to the mailboxes.
#include "term/collection.hpp"
#include "term/sharing.hpp"
#include "world/agent_system.hpp"

namespace tenet {
namespace {

constexpr std::size_t max_kept_outbox_bytes = 1 << 20;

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
