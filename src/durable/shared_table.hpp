// The fresh facts of a shared belief once more, as a table with typed columns for other programs to
// read. Tenet itself never reads it.
#pragma once

#include "durable/dossier.hpp"
#include "mind/declared/ledger.hpp"

namespace tenet::durable {

class SharedTable {
 public:
  // With `shows_arity` its name ends in that, to tell it from a namesake.
  SharedTable(const BeliefDeclaration& declaration, bool shows_arity);

  const Table& table() const { return table_; }
  void put(Changes& changes, const BeliefTable& facts, Row row, const Ledger& ledger) const;
  void erase(Changes& changes, std::int64_t order) const;

 private:
  Table table_;
};

}  // namespace tenet::durable
