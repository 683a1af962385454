// One agent as rows. Writing costs in proportion to what the agent has touched since the last time.
#pragma once

#include "durable/belief_rows.hpp"
#include "durable/plan_rows.hpp"

namespace tenet::durable {

// What the images of one world have in common.
struct Bindery {
  const ReadRows& read;
  Codebook& codebook;
  Changes& changes;
  // Their marks are forgotten once every agent is written, since clones share tables.
  std::vector<BeliefTable*> written_tables{};
};

class AgentImage {
 public:
  // Adds what the world keeps of the agent to its record.
  using DescribeSeat = std::function<void(Form&)>;

  explicit AgentImage(std::string name) : dossier_(std::move(name)) {}

  // `roster` has the columns of its row among the agents, before the state.
  void write(Mind& mind, Bindery& bindery, const Values& roster, const DescribeSeat& describe_seat);
  // Into an agent that has only its name, plans, options and journal. If `earlier` is given, it was
  // written under that other edition of its program. What that does not allow is added to
  // `misfits`, and the agent is then unusable. Throws `Damage`.
  void read(Mind& mind, Bindery& bindery, const Values& row, const Manifest* earlier,
            Misfits& misfits, const DescribeSeat& describe_seat);

 private:
  // agent_writer.cpp
  void write_beliefs(Scribe& scribe, Bindery& bindery);
  void write_intentions(Scribe& scribe, Changes& changes);
  void write_extras(Scribe& scribe, Changes& changes);
  void write_deliberation(Scribe& scribe, Changes& changes);
  void forget_patterns(Agent& agent);
  template <class Key, class Item, class Less>
  std::vector<Key> marked(MarkedMap<Key, Item, Less>& map) const;
  template <class Item>
  std::vector<std::uint32_t> marked(Slab<Item>& slab) const;

  // agent_reader.cpp
  void read_beliefs(Scribe& scribe, Bindery& bindery, Dossier::Parts& parts, Misfits& misfits);
  void read_intentions(Scribe& scribe, const ReadRows& read);
  static void read_extras(Scribe& scribe, Dossier::Parts& parts);
  void read_instances(Scribe& scribe, const ReadRows& read, Misfits& misfits);
  void read_deliberation(Scribe& scribe, const ReadRows& read, Dossier::Parts& parts);

  Dossier dossier_;
  PlanRows plans_;
  bool has_rows_ = false;
  bool writes_all_ = true;  // Marks do not tell what has changed, except those of beliefs.
  std::size_t predicates_ = 0;
  std::size_t patterns_in_use_ = 0;
};

}  // namespace tenet::durable
