// A world that a fate runs: one step of one agent at a time, and mail waits in the outbox until the
// fate lets it arrive. Any round can be made of such moves.
#include "mind/restore.hpp"
#include "term/collection.hpp"
#include "world/agent_system.hpp"
#include "world/desk.hpp"

namespace tenet {
namespace {

constexpr std::int64_t max_inferences_in_a_step = 1'000'000;

// Passes everything on, and remembers whether the agent has met what others can change.
class Sentry final : public Fate {
 public:
  explicit Sentry(Fate& fate) : fate_(fate) {}

  std::uint32_t choose(Question question, std::uint32_t answers) override {
    return fate_.choose(question, answers);
  }
  void note(Use use) override {
    has_met_others |= use == Use::SharedBelief;
    fate_.note(use);
  }

  bool has_met_others = false;

 private:
  Fate& fate_;
};

}  // namespace

void AgentSystem::make_move(Fate& given) {
  ++rounds_;
  is_moved_by_fate_ = true;
  Sentry sentry(given);
  const Restore asked(fate, static_cast<Fate*>(&sentry));
  const AgentId id = given.choose(Fate::Question::Mover, seats_.size() + 1);
  if (!std::ranges::equal(round_, std::array{id}) && !shared.empty()) shared.take_back_writes();
  round_.clear();
  if (id == seats_.size()) {
    close_round();
  } else if (seats_[id].name) {
    round_.push(id);
    let_mail_arrive(id);
    take_step(id, sentry.has_met_others);
  }
  address_broadcasts();
}

void AgentSystem::let_mail_arrive(AgentId id) {
  const auto waiting =
      static_cast<std::uint32_t>(std::ranges::count(outbox.mail, id, &Outbox::Delivery::receiver));
  std::uint32_t left = fate->choose(Fate::Question::Arrivals, waiting + 1);
  if (left == 0) return;
  for (Outbox::Delivery& each : std::exchange(outbox.mail, {})) {
    if (each.receiver != id || left == 0) {
      outbox.mail.push(std::move(each));
      continue;
    }
    --left;
    deliver(no_agent, id, std::move(each.message));
  }
}

// A step that has met nothing of the others' runs to its end, since they cannot tell when it did.
void AgentSystem::take_step(AgentId id, const bool& has_met_others) {
  Agent& agent = present(id);
  Desk desk(*this, &agent, id);
  const std::size_t requests = outbox.requests.size();
  for (std::int64_t inferences = 0;; ++inferences) {
    Mind mind(agent, desk);
    mind.stops_after_query = seats_[id].has_delayed_inputs;
    const std::int64_t taken = watcher == nullptr ? mind.run(1) : watcher->run_slice(mind, 1);
    outbox.steps_taken += std::min<std::int64_t>(taken, 1);
    const bool is_half_done = agent.preempted != no_handle ||
                              (agent.stage == Agent::Stage::Act && !agent.plans->is_artifact() && mind.has_work());
    if (!is_half_done || has_met_others || outbox.requests.size() > requests) break;
    if (inferences < max_inferences_in_a_step) continue;
    fate->note(Fate::Use::Eternity);
    break;
  }
  if (seats_[id].has_delayed_inputs && agent.preempted == no_handle) give_delayed_inputs(id, desk);
  if (agent.next_timer != never || seats_[id].has_alarm) set_alarm(id);
}

void AgentSystem::close_round() {
  for (const Outbox::Request& request : std::exchange(outbox.requests, {})) request(*this);
  promised_names_.clear();
  publish_shared();
}

void AgentSystem::discard_mail_for(AgentId id) {
  for (Outbox::Delivery& each : std::exchange(outbox.mail, {}))
    if (each.receiver != id) outbox.mail.push(std::move(each));
}

void AgentSystem::address_broadcasts() {
  if (std::ranges::count(outbox.mail, no_agent, &Outbox::Delivery::receiver) == 0) return;
  for (Outbox::Delivery& each : std::exchange(outbox.mail, {})) {
    if (each.receiver != no_agent) {
      outbox.mail.push(std::move(each));
      continue;
    }
    for (AgentId id = 0; id < seats_.size(); ++id) {
      if (!seats_[id].name || id == each.sender || is_artifact(seats_[id])) continue;
      Message& copy = outbox.mail.push({each.sender, id, each.message}).message;
      if ((copy.content.flags() & Term::Mutable) != 0)
        copy.content = CollectionCopier()(copy.content);
    }
  }
}

}  // namespace tenet
