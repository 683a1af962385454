// Weighs the snapshots of a world. They share a table of beliefs until it changes, so a large one
// counts once however many hold it.
#pragma once

#include "world/agent_system.hpp"

namespace tenet::replay {

class Scales {
 public:
  struct Weight {
    std::size_t own = 0;
    std::vector<const BeliefTable*> tables;
  };

  // A low guess at what a snapshot would add, which takes no look at any term.
  std::size_t guess(const AgentSystem& system) const;
  // The snapshot must stay as it is until it is removed. Making it took `copied` bytes.
  Weight add(const AgentSystem& snapshot, std::size_t copied);
  void remove(const Weight& weight);
  std::size_t bytes() const { return bytes_; }

 private:
  struct Held {
    std::size_t holders = 0;
    std::size_t bytes = 0;
  };

  std::map<const BeliefTable*, Held> tables_;
  std::size_t bytes_ = 0;
};

}  // namespace tenet::replay
