// A node's copy of the shared beliefs. Only the log changes it for good.
#pragma once

#include "cluster/packing.hpp"
#include "durable/dossier.hpp"
#include "mind/declared/shared_beliefs.hpp"
#include "syntax/diagnostic.hpp"

namespace tenet::cluster {

class Replica {
 public:
  // From the table of shared facts, `read` is asked for those of a predicate's id. Its first row
  // has only the version of the log that they are of, as its predicate.
  Replica(durable::ReadRows read, SharedBeliefs& shared)
      : read_(std::move(read)), shared_(shared) {}

  // Reads the predicates that have been declared since the last time.
  void load(Problems& problems);
  // The latest version of the log that it has some of.
  std::int64_t glimpsed() const { return glimpsed_; }
  // Forgets everything, so that `load` reads it again.
  void clear();
  // False if it has no need of it.
  bool apply(const Item& item, std::int64_t version);

  // Takes back what agents have written or asked to swap, and adds it to `items`.
  void take_proposals(Items& items);
  Items expiries(Time now);

 private:
  std::int64_t load(const Term& functor, Problems& problems);

  durable::ReadRows read_;
  SharedBeliefs& shared_;
  std::map<Term, std::int64_t, TermLess> loaded_at_;  // A version, for each predicate.
  std::int64_t glimpsed_ = 0;
  bool has_initials_ = false;
};

// What a stored agent may be watching, if a change to this key is to wake it.
void add_patterns_for(const Term& key, std::set<std::string>& patterns);

}  // namespace tenet::cluster
