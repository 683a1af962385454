// `|&|` and `|||`. Each branch is an intention of its own, with a copy of the whole stack, and the
// branch that finishes the fork carries on as the original would have.
#include "mind/declared/deliberator.hpp"

namespace tenet {

void Mind::fork(Intention& intention, bool needs_all, std::span<const Instruction> branches) {
  const memory::Ceiling lifted(memory::unlimited);
  auto& forks = agent.extra().forks;
  const auto count = static_cast<std::uint32_t>(branches.size());
  intention.forks.push_back({++agent.serials, intention.frames.size() - 1});
  forks[agent.serials] = {needs_all, count, 1};

  // The last branch takes the original's stacks, which spares one copy.
  for (const Instruction& start : branches) {
    Intention& branch = &start == &branches.back() ? intention : copy_intention(intention);
    if (&branch != &intention) {
      branch.deadlines = intention.deadlines;
      branch.forks = intention.forks;
      for (const ForkLink& link : branch.forks) ++forks[link.fork].members;
      branch.purpose = intention.purpose;
      branch.instance = intention.instance;
      if (branch.purpose == Purpose::Pursuit) Deliberator(*this).add_member(branch);
      if (intention.has_duties()) {
        const Duties& duties = intention.duties();
        branch.duties() = {.subject = duties.subject,
                           .awaiters = duties.awaiters,
                           .traced = duties.traced,
                           .latest = duties.latest};
        for (const Awaiter awaiter : duties.awaiters)
          if (Intention* waiting = find(awaiter)) await(*waiting);
      }
    }
    branch.top().resume = &start;
    make_ready(branch);
  }
}

void Mind::unlink_fork(Intention& intention) {
  auto& forks = agent.extras->forks;
  const auto fork = forks.find(intention.forks.back().fork);
  if (--fork->second.members == 0) {
    adopt_undos(intention, std::move(fork->second.undos));
    forks.erase(fork);
  }
  intention.forks.pop_back();
}

void Mind::drop_branches(std::uint64_t fork, Intention& spared) {
  if (agent.extras->forks[fork].members == 1) return;
  // By handle, since an `undo` step is a new intention.
  for (Handle handle = 0; handle < agent.intentions.size(); ++handle) {
    Intention* other = agent.intentions[handle] ? &agent.intention(handle) : nullptr;
    if (other == nullptr || other == &spared ||
        std::ranges::count(other->forks, fork, &ForkLink::fork) == 0)
      continue;
    if (other == current) {
      interrupt(*other, {Interrupt::Kind::Drop});
      continue;
    }
    // The goals below the fork live on in the spared branch.
    const auto link = std::ranges::find(other->forks, fork, &ForkLink::fork);
    other->inherited_frames = link->depth + 1;
    if (agent.deliberation) other->duties().awaiters.push_back(await(spared));
    interrupt(*other, {Interrupt::Kind::Drop});
  }
}

bool Mind::join(Intention& intention) {
  const std::uint64_t id = intention.forks.back().fork;
  Fork& fork = agent.extras->forks[id];
  if (fork.needs_all && --fork.unfinished > 0) {
    end(intention, PlanEnd::Finished);
    return false;
  }
  drop_branches(id, intention);
  unlink_fork(intention);
  return true;
}

bool Mind::leave_forks(Intention& intention, std::uint32_t depth, bool failed) {
  while (!intention.forks.empty() && intention.forks.back().depth >= depth) {
    const std::uint64_t id = intention.forks.back().fork;
    const Fork& fork = agent.extras->forks[id];
    if (failed && !fork.needs_all && fork.members > 1) return false;
    drop_branches(id, intention);
    unlink_fork(intention);
  }
  return true;
}

}  // namespace tenet
