// A world that a fate runs: one step of one agent at a time, and mail waits in the outbox until the
// fate lets it arrive. Any round can be made of such moves.
#include "mind/restore.hpp"
#include "term/collection.hpp"
#include "world/agent_system.hpp"
#include "world/desk.hpp"

namespace tenet {
namespace {

constexpr std::int64_t max_inferences_in_a_step = 1'000'000;

// Passes everything on. An agent's slice ends for good when another comes to a shared belief.
class Sentry final : public Fate {
 public:
  Sentry(Fate& fate, SharedBeliefs& shared, Term agent)
      : fate_(fate), shared_(shared), agent_(std::move(agent)) {}

  std::uint32_t choose(Question question, std::uint32_t answers) override {
    return fate_.choose(question, answers);
  }
  void note(Use use) override {
    has_met_others |= use == Use::SharedBelief;
    if (has_met_others && shared_.is_in_use_by_another(agent_)) shared_.take_back_writes();
    fate_.note(use);
  }

  bool has_met_others = false;

 private:
  Fate& fate_;
  SharedBeliefs& shared_;
  Term agent_;
};

}  // namespace

void AgentSystem::make_move(Fate& given) {
  ++rounds_;
  is_moved_by_fate_ = true;
  round_.clear();
  const AgentId id = given.choose(Fate::Question::Mover, seats_.size() + 1);
  if (id == seats_.size()) {
    const Restore asked(fate, &given);
    close_round();
  } else if (seats_[id].name) {
    Sentry sentry(given, shared, seats_[id].name);
    const Restore asked(fate, static_cast<Fate*>(&sentry));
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
  // To take an input is a step of its own.
  const bool runs = agent.preempted != no_handle || !seats_[id].has_delayed_inputs;
  for (std::int64_t inferences = 0; runs; ++inferences) {
    Mind mind(agent, desk);
    mind.stops_after_query = true;
    // The least that gets it anywhere: to backtrack takes fuel of its own.
    const std::int64_t fuel =
        agent.preempted != no_handle && agent.intention(agent.preempted).pc->op == Op::Fail ? 2 : 1;
    const std::int64_t taken = watcher == nullptr ? mind.run(fuel) : watcher->run_slice(mind, fuel);
    outbox.steps_taken += std::min(taken, fuel);
    const bool is_half_done =
        agent.preempted != no_handle ||
        (agent.stage == Agent::Stage::Act && !agent.plans->is_artifact() && mind.has_work());
    const bool is_paused = agent.extras && agent.extras->pause;
    if (!is_half_done || is_paused || has_met_others || outbox.requests.size() > requests) break;
    if (inferences < max_inferences_in_a_step) continue;
    fate->note(Fate::Use::Eternity);
    break;
  }
  if (seats_[id].has_delayed_inputs && agent.preempted == no_handle) give_delayed_inputs(id, desk);
  if (agent.next_timer != never || seats_[id].has_alarm || seats_[id].is_dying) set_alarm(id);
}

Time AgentSystem::own_timer() const {
  Time due = std::min(stop_time_, shared_due_);
  for (const auto& [id, death] : deaths_) due = std::min(due, death);
  return due;
}

void AgentSystem::close_round() {
  const bool has_requests = !outbox.requests.empty();
  if (!shared.empty()) shared.take_back_writes();
  for (const Outbox::Request& request : std::exchange(outbox.requests, {})) request(*this);
  promised_names_.clear();
  publish_shared();
  if (has_requests)
    for (const auto& [id, time] : deaths_) set_alarm(id);
  if (!stopped && own_timer() <= clock.now && fate->choose(Fate::Question::Timer, 2) == 0)
    ring_alarms();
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
