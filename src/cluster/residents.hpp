// All that a node does to its world between rounds. It does no I/O and each deed is noted on a
// tape, so a replay can do the same without a cluster.
#pragma once

#include "cluster/replica.hpp"
#include "cluster/tape.hpp"
#include "durable/world_image.hpp"
#include "world/abroad.hpp"

namespace tenet::cluster {

class Residents {
 public:
  // `start` tells this run of a node from all others of its cluster, which was `founded` at that
  // time. `refuse` and `lodging` are as for the image.
  Residents(AgentSystem& system, Abroad& abroad, const Tape& tape, std::int64_t start, Time founded,
            const durable::ReadRows& read, durable::WorldImage::Refuse refuse,
            durable::WorldImage::Lodging lodging);
  Residents(const Residents&) = delete;
  Residents& operator=(const Residents&) = delete;
  ~Residents();

  // `no_agent` if it has none.
  AgentId seat_of(const Term& name) const;
  std::int64_t backlog_of(const Term& name) const;
  std::vector<Term> seated() const;
  const std::vector<AgentId>& benched() const { return benched_; }
  void enlist(const std::string& entry, std::shared_ptr<const Blueprint> blueprint);

  std::shared_ptr<durable::Edition> edition_now(std::int64_t program, Problems& problems);
  // Seats a stored agent, which that entry of the project lists unless it is empty.
  AgentId lodge(const Term& name, const std::string& entry, Problems& problems);
  // These two make a new one. The second is false, and warns, if its source cannot be loaded.
  AgentId start(const Term& name, const std::string& entry);
  bool create(const Item& birth);
  void evict(const Term& name);

  // These two are for an agent that has a seat. An item is for its `agent`.
  void deliver(Letter&& letter);
  void tell(const Item& item);
  void stop(const Item& item);

  // As in `Replica`.
  void apply(const Item& item, std::int64_t version);
  void take_proposals(Items& items);
  void reload_shared();
  // Those that have no seat, since the store has their watches.
  void forget_watchers();

  // Takes those of whom it is true out of the next round, and puts the others back.
  void bench(const std::function<bool(AgentId)>& must_wait);

  Replica replica;
  durable::WorldImage image;

 private:
  durable::WorldImage::Lodging with_own_part(durable::WorldImage::Lodging lodging);
  const Blueprint& listed(const std::string& entry) const;
  AgentId seat_needed(const Term& name) const;
  AgentId admit(const Blueprint& blueprint, const Term& name);
  void note_swap_won(AgentId id, const Item& answer);
  void resume_refreshes(const Agent& agent);

  AgentSystem& system_;
  const Tape& tape_;
  durable::ReadRows read_;
  std::map<std::string, std::shared_ptr<const Blueprint>> listed_;
  std::vector<AgentId> benched_;
};

}  // namespace tenet::cluster
