// A text that two states have in common only if no program could tell them apart.
//
// It is what a store would write, seen through a lens: times count from now, ids give way to their
// ranks, and what serves only the trace is left out. A field that the lens does not know is shown
// as it is, which can cost states but no soundness.
#pragma once

#include <string>

#include "durable/scribe.hpp"
#include "mind/mind.hpp"
#include "verify/lexicon.hpp"
#include "verify/move.hpp"

namespace tenet::verify {

// Counters start here, so that an id can be told from any other number wherever it has got to.
void start_counters_apart(Agent& prototype, Uses shown);

class Likeness final : private durable::Lens {
 public:
  // `shown` is what the program has been seen to use, and so what must not be left out.
  Likeness(Uses shown, Time now);

  template <class T>
  void add(std::string_view name, T value) {
    form_.field(name, value);
  }
  // All that the agent holds itself. It comes before any id of the agent's is added.
  void add_agent(Mind& mind, Lexicon& lexicon);
  void add_message(const Message& message);
  // `has_facts`: the fresh ones have been added already, though not their times.
  void add_declared(const BeliefBase& beliefs, const Ledger& ledger, bool has_facts = false);
  void add_change(const SharedBeliefs::Change& change, const BeliefDeclaration& declaration);
  void add_record(const Record& record, const BeliefDeclaration& declaration);
  // Where a paused query is in a table.
  void add_place(const BeliefTable* table, const BeliefTable::Cursor& cursor);

  std::string finish();

 private:
  bool shows(std::string_view field) override;
  bool write(std::int64_t integer, durable::TermWriter& writer) override;
  bool write(const Term& term, durable::TermWriter& writer) override;
  bool write_id(std::int64_t integer, durable::TermWriter& writer);
  bool is_id(std::int64_t integer) const;
  void write_rank(std::int64_t counter, std::int64_t value, durable::TermWriter& writer);

  void add_beliefs(durable::Scribe& scribe, Lexicon& lexicon);
  void add_rows(const BeliefTable& table, durable::Scribe& scribe);
  // None if what its rows say depends on the rest of the agent.
  Id number_of(const std::shared_ptr<BeliefTable>& table, Mind& mind, Lexicon& lexicon) const;
  void add_plans(durable::Scribe& scribe);
  void add_intentions(durable::Scribe& scribe);
  void add_extras(durable::Scribe& scribe);
  void add_deliberation(durable::Scribe& scribe);

  Uses shown_;
  Time now_;
  const Agent* agent_ = nullptr;
  durable::Dossier dossier_{""};
  durable::Form form_;
  std::string_view field_;
  std::string_view field_before_;
  bool hides_since_ = false;
  bool has_collections_ = false;                               // Among the rows of tables.
  std::vector<std::pair<std::int64_t, std::int64_t>> ranked_;  // A counter, and one of its values.
};

}  // namespace tenet::verify
