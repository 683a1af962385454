// What a world tells the store that keeps it, and asks of it. A world without one is only in
// memory.
#pragma once

#include <span>

#include "mind/declared/deliberator.hpp"
#include "world/chooser.hpp"

namespace tenet {

class Keeper {
 public:
  // A program, as the project or `.create_agent` has asked for it.
  struct Design {
    const AgentEntry& entry;
    bool is_listed;
    const Program& program;
    std::shared_ptr<const Catalog> catalog;
  };

  // Gives the prototype its journal, and the world the stored facts of what it shares.
  virtual void take_design(const Design& design, Agent& prototype, Problems& problems) = 0;
  // For an agent that the project lists. True if it has been started before, and so is not to be
  // made: it then has its old seat again, unless it has ended.
  virtual bool resume(const Term& name, const Agent& prototype) = 0;
  // When those have all been offered.
  virtual void resume_the_rest(Problems& problems) = 0;
  // Whether it belongs to a stored agent that is not in this run.
  virtual bool reserves(const Term& name) const = 0;

  // Puts the agent back in its seat. Never in a round.
  virtual void fetch(AgentId id) = 0;
  // These may change from now on. It fetches those that are not in memory.
  virtual void note_active(std::span<const AgentId> ids) = 0;
  // While it is still in its seat.
  virtual void note_end(AgentId id) = 0;
  // Fetches a few agents that have intentions. Returns how many intentions the others have.
  virtual std::size_t fetch_waiting(std::size_t agents) = 0;
  virtual std::shared_ptr<const Catalog> catalog_of(AgentId id) const = 0;

 protected:
  ~Keeper() = default;
};

}  // namespace tenet
