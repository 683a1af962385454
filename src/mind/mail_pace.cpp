// When an agent reads its mail less often than once a cycle.
#include "mind/mind.hpp"

namespace tenet {
namespace {

// Past this many events and runnable intentions, an agent reads its mail more slowly.
constexpr std::uint32_t max_unhurried_work = 1024;

}  // namespace

// Each message may become an intention, which takes far more memory than the message. To the
// program it is as if the mail arrived later.
bool Mind::puts_off_mail() {
  const std::uint32_t work = agent.events.size() + agent.run_queue.size();
  if (work <= max_unhurried_work) return false;
  // An atomic intention holds that work up, and may be waiting for the last message.
  const std::uint32_t patience =
      std::min((work - max_unhurried_work) / 16, agent.atomic == no_handle ? work : 64);
  if (++agent.extra().cycles_without_mail <= patience) return true;
  agent.extras->cycles_without_mail = 0;
  return false;
}

// With `nrcbp`. Returns how many messages this cycle may read.
std::uint32_t Mind::take_mail_in() {
  Extras& extras = agent.extra();
  if (extras.cycles_until_mail-- == 0) {
    extras.cycles_until_mail = agent.options.cycles_between_mail - 1;
    extras.mail_taken_in = agent.mailbox.size();
  }
  const std::uint32_t messages =
      std::min<std::uint32_t>(extras.mail_taken_in, agent.options.sense_cycles);
  extras.mail_taken_in -= messages;
  return messages;
}

}  // namespace tenet
