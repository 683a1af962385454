// What agents have asked of the world during a round. It takes effect, in this order, when the
// round ends.
#pragma once

#include <functional>

#include "mind/message.hpp"
#include "world/chooser.hpp"
#include "world/effects.hpp"

namespace tenet {

class AgentSystem;

inline constexpr AgentId no_agent = ~AgentId{0};

// On a cache line of its own, since neighbours in a round on several threads fill theirs at once.
struct alignas(64) Outbox {
  struct Delivery {
    AgentId sender;
    AgentId receiver;  // `no_agent` for all but the sender.
    Message message;
  };
  // Takes the system as its argument, so that it survives a copy.
  using Request = std::function<void(AgentSystem&)>;

  void take_all_but_mail(Outbox& later);

  std::vector<Effect> effects;
  Stack<AgentId> still_runnable;
  Stack<AgentId> new_alarms;
  Stack<Delivery> mail;
  std::vector<Request> requests;

  std::int64_t steps = 0;
  std::uint64_t steps_taken = 0;  // In the whole run, not counting what overran a slice.
  std::int64_t messages = 0;
  std::int64_t longest_slice = 0;
  bool awaits_outside = false;
  bool drew_random = false;
  bool goal_failed_unhandled = false;
};

}  // namespace tenet
