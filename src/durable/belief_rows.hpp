// Beliefs as rows, one for each fact or rule, so that a change costs one row.
#pragma once

#include "durable/scribe.hpp"

namespace tenet::durable {

class SharedTable;

// The stored facts that a declaration does not allow.
struct Misfits {
  static constexpr std::size_t max_named = 10;

  void add(const BeliefDeclaration& declaration, std::string_view owner, const std::string& fact,
           const std::string& why);

  Problems problems;  // One for each declaration.
  std::size_t named = 0;
  std::size_t total = 0;
};

// Of one agent, or the shared ones.
class BeliefRows {
 public:
  // `scribe` is null for shared beliefs, which have no rules.
  BeliefRows(BeliefBase& beliefs, Dossier& dossier, Scribe* scribe, Changes& changes)
      : beliefs_(beliefs), dossier_(dossier), scribe_(scribe), changes_(changes) {}

  // Writes what has changed in a predicate, or all of it. `ledger` is null unless it is declared.
  // The tables that now have to forget their marks are added to `written`.
  void write(const Term& functor, const Ledger* ledger, bool is_whole,
             std::vector<BeliefTable*>& written, const SharedTable* mirror = nullptr);

  // `rows` are all those of one predicate.
  void read(const Term& functor, std::span<const Values> rows, Ledger* ledger, Time now,
            Misfits& misfits);

  // How many rows a table has been given, which its cursors depend on.
  static void describe_counts(Form& form, BeliefBase& beliefs, Term& functor);
  static void forget_marks(BeliefTable& table);

 private:
  struct Stored;

  void put(const Values& prefix, const BeliefTable& table, Row row, const Ledger* ledger,
           Record::Status status);
  void erase(Values prefix, std::int64_t order);
  Stored parse(const Values& row, bool keeps_pieces);
  std::optional<std::string> misfit(const Stored& stored, const Ledger& ledger) const;

  BeliefBase& beliefs_;
  Dossier& dossier_;
  Scribe* scribe_;
  Changes& changes_;
};

// The functor that a row of beliefs is filed under.
Term predicate_of(const Values& row);
// Whether it was a declared belief when it was written.
bool was_declared(const Values& row);
const std::string& fact_in(const Values& row);

}  // namespace tenet::durable
