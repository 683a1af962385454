// Keeps the agents of an edited program level with the recorded ones, by counting decisions.
#pragma once

#include "replay/decisions.hpp"

namespace tenet::replay {

// One agent, in both runs.
struct Twin {
  struct Progress {
    std::uint64_t decisions = 0;
    Span line{};  // The latest that it ran.
  };
  // What the recorded agent did in this round.
  struct Slice {
    std::int64_t length = 0;
    std::optional<std::int64_t> fuel_at_last_decision;  // None if that ended the slice.
    std::size_t turn = 0;
    bool went_idle = false;
    std::uint64_t decisions = 0;  // So far, without those that the end of its round brings.
  };

  Progress recorded;
  Progress edited;
  std::optional<Slice> slice;
  Unpaired unpaired;
  std::int64_t steps_allowed = 0;  // For the edited agent to catch up.
  bool is_runaway = false;         // It has used them up.
};

class Lockstep {
 public:
  Lockstep(AgentSystem& recorded, AgentSystem& edited);
  Lockstep(const Lockstep&) = delete;
  Lockstep& operator=(const Lockstep&) = delete;
  ~Lockstep();

  // After each round of the recorded world, and whenever else the edited one may have work.
  void follow();
  // Pairs off the decisions so far. False if some will never be.
  bool agrees();

  std::map<Term, Twin, TermLess> twins;
  Clerk recorded_clerk;
  Clerk edited_clerk;

 private:
  class Side;
  class Leader;
  class Follower;

  bool has_recorded_work(const Term& name) const;

  AgentSystem& recorded_;
  AgentSystem& edited_;
  std::unique_ptr<Leader> leader_;
  std::unique_ptr<Follower> follower_;
  std::set<Term, TermLess> touched_;  // Since they were last found to agree.
  Step round_began_ = 0;
};

}  // namespace tenet::replay
