// The shared beliefs as rows. Those of a predicate are read when a program first declares it, and
// are left alone in a run where none does.
#pragma once

#include <deque>

#include "durable/agent_image.hpp"
#include "durable/shared_table.hpp"

namespace tenet::durable {

class SharedRows {
 public:
  // `tables` are those that the store has, and that agree with the rows of beliefs.
  SharedRows(SharedBeliefs& shared, Dossier& dossier, Dossier::Parts& parts,
             std::vector<Table> tables);

  // Reads whatever has been declared since the last time.
  void read(Bindery& bindery, Time now, Misfits& misfits);
  // Adds the stored facts that a program now declares in some other way.
  void find_usurped(const Declarations& declarations, const ReadRows& read, Misfits& misfits) const;
  void write(Bindery& bindery);

 private:
  struct Stored {
    Term counts;
    std::vector<Term> refreshes;
  };

  void read(const Term& functor, Bindery& bindery, Time now, Misfits& misfits);

  SharedBeliefs& shared_;
  Dossier& dossier_;
  std::vector<Table> stored_tables_;
  std::map<std::string, Stored> unread_;  // By predicate.
  // The changes of a commit point into it.
  std::deque<std::pair<Term, SharedTable>> mirrors_;
};

}  // namespace tenet::durable
