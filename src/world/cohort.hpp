// Agents that were added together and start alike. While one differs from the others in nothing but
// its name and its `Memo`, it need not be in memory: the cohort can make it when it is needed. So
// it is made on the thread that runs it, and one that has only served a request leaves nothing
// behind.
#pragma once

#include <optional>

#include "mind/agent.hpp"

namespace tenet {

class Cohort {
 public:
  struct Memo {
    Random random{0};
    std::uint32_t intentions_made = 0;
    std::uint32_t serials = 0;
  };

  // Members that were put away, kept for their memory.
  struct Spares {
    static constexpr std::uint32_t most = 64;

    const PlanLibrary* plans = nullptr;  // Tells which cohort they are of.
    Stack<Box<Agent>> agents;
  };

  Cohort(const Agent& prototype, std::uint64_t births_before, bool starts_with_work)
      : births(births_before),
        pattern_(Box<Agent>::make(prototype)),
        estimate_at_rest_(prototype.memory_estimate),
        has_work_(starts_with_work) {}

  // `spares` may be null.
  Box<Agent> make(const Term& name, const Memo& memo, Spares* spares) const;
  // Takes an idle member, unless something would be lost.
  std::optional<Memo> put_away(Box<Agent>& agent, Spares& spares) const;

  // What all the absent members have to do. They must all be made in the next round.
  bool has_work() const { return has_work_; }
  std::uint32_t backlog() const { return pattern_->backlog(); }
  // An agent to give mail to, in place of each absent member.
  Agent& addressee() {
    has_work_ = true;
    return *pattern_;
  }
  // When a round's slices are over.
  void forget_work();

  std::uint64_t births;  // The world's count when they were added, which their seeds depend on.

 private:
  bool is_like_pattern(const Agent& agent) const;

  Box<Agent> pattern_;
  std::int64_t estimate_at_rest_;
  bool has_work_;
};

}  // namespace tenet
