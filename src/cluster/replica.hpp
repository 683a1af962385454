// A node's copy of the shared beliefs. Only the log changes it for good.
#pragma once

#include "cluster/database.hpp"
#include "cluster/packing.hpp"
#include "mind/declared/shared_beliefs.hpp"
#include "syntax/diagnostic.hpp"

namespace tenet::cluster {

class Replica {
 public:
  Replica(Database& database, SharedBeliefs& shared) : database_(database), shared_(shared) {}

  // Reads the predicates that have been declared since the last time. Returns the latest version of
  // the log that it now has some of.
  std::int64_t load(Problems& problems);
  // Forgets everything, so that `load` reads it again.
  void clear();
  void apply(const Item& item, std::int64_t version);

  // Takes back what agents have written or asked to swap, and adds it to `items`.
  void take_proposals(Items& items);
  Items expiries(Time now);

 private:
  std::int64_t load(const Term& functor, Problems& problems);

  Database& database_;
  SharedBeliefs& shared_;
  std::map<Term, std::int64_t, TermLess> loaded_at_;  // A version, for each predicate.
  bool has_initials_ = false;
};

// What a stored agent may be watching, if a change to this key is to wake it.
void add_patterns_for(const Term& key, std::set<std::string>& patterns);

}  // namespace tenet::cluster
