// What is known of one declared predicate, key by key.
//
// Fresh facts live in an ordinary table of the belief base, so queries need know nothing of this.
// The ledger keeps what goes with them, and the facts and absences that no query may see.
#pragma once

#include "compile/declarations.hpp"
#include "mind/belief_base.hpp"
#include "mind/time.hpp"
#include "mind/trace.hpp"

namespace tenet {

// Why a fact is as it is. It is kept as data, and put into words only when someone asks.
struct Origin {
  enum class How : std::uint8_t { Initial, Plan, Message, Percept, Ensured, Yielded, Refresh, Age };

  std::string text() const;

  How how = How::Initial;
  Term detail{};  // The plan's trigger, the sender, or the action.
};

struct Record {
  enum class Status : std::uint8_t {
    Fresh,
    Stale,
    Absent,  // A refresh found nothing. `fact` has the key, and variables for the rest.
    Nothing,
  };

  Status status = Status::Nothing;
  Term fact{};
  Time observed = 0;
  Origin origin{};
  EntryId entry = 0;
  Row row = no_row;  // Where `find` saw it.
};

struct Refreshing {
  Term runner;  // The agent that is at it; none while waiting to try again.
  Time retry_at = 0;
  double backoff = 0;
  Term failure{};  // The annotations of the latest.
};

class Ledger {
 public:
  explicit Ledger(const BeliefDeclaration& declaration);

  // Reads `original`, which must outlive it unchanged, until it has a change of its own to make.
  void borrow(const Ledger& original) { original_ = &original.source(); }
  // Copies it, if it is still borrowed.
  void stop_borrowing();

  // The literal with the key of `args`, and a variable for each other argument.
  Term key_of(std::span<const Term> args) const;
  bool has_bound_key(std::span<const Term> args) const;

  // `args` must have a bound key.
  Record find(const BeliefBase& beliefs, std::span<const Term> args) const;
  Record::Status status_of(const BeliefBase& beliefs, std::span<const Term> args) const {
    return locate(beliefs, args).first;
  }
  // Replaces `before`, which `find` has just returned.
  void put(BeliefBase& beliefs, const Record& before, const Record& after, bool at_end = false);

  const BeliefTable& stale() const { return source().hidden_[0]; }
  Time next_due() const;
  // The earliest change that is due by `now`, as the record before and after. It is not yet made.
  std::optional<std::pair<Record, Record>> next_expiry(const BeliefBase& beliefs, Time now) const;
  // The next change of each record that has one due, up to `most` of them.
  std::vector<std::pair<Record, Record>> expiries(const BeliefBase& beliefs, Time now,
                                                  std::size_t most) const;

  // For a store. A record's `turn` orders those of one status by when they expire.
  const BeliefDeclaration& declaration() const { return *declaration_; }
  const BeliefTable* table(const BeliefBase& beliefs, Record::Status status) const;
  BeliefTable& edit(BeliefBase& beliefs, Record::Status status);
  Record record_at(const BeliefTable& table, Record::Status status, Row row) const;
  std::int64_t turn_of(Record::Status status, Row row) const;
  // The record's row is in its table already. They must come in the order of their turns.
  void restore(const Record& record, std::int64_t turn);

  MarkedMap<Term, Refreshing, TermLess> refreshes;  // By key.

 private:
  struct Note {
    Time observed = 0;
    Origin origin;
    EntryId entry = 0;
    std::int64_t turn = 0;
  };

  // The rows of one status, oldest first. All of them last equally long, so the first is next to
  // expire, and one timer serves the whole predicate.
  struct Shelf {
    Vector<Note> notes;
    Links by_age;
    Row oldest = no_row;
  };

  const Ledger& source() const { return original_ != nullptr ? *original_ : *this; }
  void shelve(const Record& record, Row row, std::int64_t turn, bool at_end);
  std::pair<Record::Status, Row> locate(const BeliefBase& beliefs,
                                        std::span<const Term> args) const;
  Time due(Record::Status status) const {
    return due(status, source().shelves_[static_cast<std::size_t>(status)].oldest);
  }
  Time due(Record::Status status, Row row) const;
  std::pair<Record, Record> expiry_of(const BeliefBase& beliefs, Record::Status status,
                                      Row row) const;

  const BeliefDeclaration* declaration_;
  const Ledger* original_ = nullptr;
  std::array<Shelf, 3> shelves_;
  std::int64_t turns_ = 0;
  std::array<BeliefTable, 2> hidden_;  // Stale, and absent.
};

}  // namespace tenet
