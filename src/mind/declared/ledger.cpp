#include "mind/declared/ledger.hpp"

#include <memory>

#include "mind/wording.hpp"

namespace tenet {
namespace {

using Status = Record::Status;

constexpr std::array stored_statuses{Status::Fresh, Status::Stale, Status::Absent};

std::size_t index_of(Status status) { return static_cast<std::size_t>(status); }

}  // namespace

std::string Origin::text() const {
  const std::string named = detail ? in_words(detail) : "";
  switch (how) {
    case How::Initial:
      return "an initial belief";
    case How::Plan:
      return "a step of the plan for " + named;
    case How::Message:
      return "a message from " + named;
    case How::Percept:
      return "a percept";
    case How::Ensured:
      return "ensured by the action " + named;
    case How::Yielded:
      return "reported by the action " + named;
    case How::Refresh:
      return "a refresh found nothing";
    case How::Age:
      break;
  }
  return "not renewed within " + named + " ms";
}

Ledger::Ledger(const BeliefDeclaration& declaration)
    : declaration_(&declaration),
      hidden_{BeliefTable(declaration.head.functor()), BeliefTable(declaration.head.functor())} {}

Term Ledger::key_of(std::span<const Term> args) const {
  Stack<Term, 8> key;
  for (std::uint32_t i = 0; i < args.size(); ++i)
    key.push(declaration_->is_key[i] ? args[i] : Term::variable(i));
  return Term::structure(declaration_->head.functor(), key.from(0));
}

bool Ledger::has_bound_key(std::span<const Term> args) const {
  for (std::size_t i = 0; i < args.size(); ++i)
    if (declaration_->is_key[i] && args[i].is_open()) return false;
  return true;
}

const BeliefTable* Ledger::table(const BeliefBase& beliefs, Status status) const {
  return status == Status::Fresh ? beliefs.find(declaration_->head.functor())
                                 : &source().hidden_[index_of(status) - 1];
}

void Ledger::stop_borrowing() {
  if (original_ == nullptr) return;
  const Ledger& original = *std::exchange(original_, nullptr);
  shelves_ = original.shelves_;
  turns_ = original.turns_;
  std::destroy_at(&hidden_);  // A table cannot be assigned.
  std::construct_at(&hidden_, original.hidden_);
}

BeliefTable& Ledger::edit(BeliefBase& beliefs, Status status) {
  stop_borrowing();
  return status == Status::Fresh ? beliefs.edit(declaration_->head.functor())
                                 : hidden_[index_of(status) - 1];
}

Record Ledger::record_at(const BeliefTable& table, Status status, Row row) const {
  const Shelf& shelf = source().shelves_[index_of(status)];
  shelf.by_age.prefetch(row);
  const Note& note = shelf.notes[row];
  return {status, table.literal(row), note.observed, note.origin, note.entry, row};
}

Record Ledger::find(const BeliefBase& beliefs, std::span<const Term> args) const {
  const auto [status, row] = locate(beliefs, args);
  return status == Status::Nothing ? Record() : record_at(*table(beliefs, status), status, row);
}

std::pair<Status, Row> Ledger::locate(const BeliefBase& beliefs, std::span<const Term> args) const {
  Stack<Term, 8> key;
  for (std::uint32_t i = 0; i < args.size(); ++i)
    key.push(declaration_->is_key[i] ? args[i] : Term::variable(i));
  const auto agrees = [](const Term& wanted, const Term& stored) {
    return wanted.is_variable() || wanted == stored;
  };
  for (const Status status : stored_statuses) {
    const BeliefTable* facts = table(beliefs, status);
    if (facts == nullptr || facts->size() == 0) continue;
    for (BeliefTable::Scan scan = facts->scan(key.from(0)); !scan.done();) {
      const Row row = facts->take(scan, key.from(0));
      if (std::ranges::equal(key, facts->arguments(row), agrees)) return {status, row};
    }
  }
  return {Status::Nothing, no_row};
}

void Ledger::put(BeliefBase& beliefs, const Record& before, const Record& after, bool at_end) {
  const memory::Ceiling lifted(memory::unlimited);
  if (original_ != nullptr) [[unlikely]]
    stop_borrowing();
  Row row = before.row;
  if (before.status != Status::Nothing) {
    Shelf& shelf = shelves_[index_of(before.status)];
    shelf.by_age.erase(shelf.oldest, row);
    shelf.notes[row] = {};
    if (before.status != after.status) edit(beliefs, before.status).remove(row);
  }
  if (after.status == Status::Nothing) return;

  BeliefTable& facts = edit(beliefs, after.status);
  if (before.status == after.status) {
    facts.overwrite(row, after.fact.args(), after.fact.annotations());
  } else {
    row = facts.add(after.fact.args(), after.fact.annotations(), at_end);
  }
  const Shelf& shelf = shelves_[index_of(after.status)];
  const bool is_oldest =
      shelf.oldest != no_row && after.observed < shelf.notes[shelf.oldest].observed;
  ++turns_;
  shelve(after, row, is_oldest ? -turns_ : turns_, !is_oldest);
}

void Ledger::shelve(const Record& record, Row row, std::int64_t turn, bool at_end) {
  Shelf& shelf = shelves_[index_of(record.status)];
  if (row >= shelf.notes.size()) shelf.notes.resize(row + row / 2 + 1);
  shelf.notes[row] = {record.observed, record.origin, record.entry, turn};
  shelf.by_age.insert(shelf.oldest, row, at_end);
}

std::int64_t Ledger::turn_of(Status status, Row row) const {
  return shelves_[index_of(status)].notes[row].turn;
}

void Ledger::restore(const Record& record, std::int64_t turn) {
  turns_ = std::max(turns_, std::abs(turn));
  shelve(record, record.row, turn, true);
}

Time Ledger::due(Status status, Row row) const {
  const Shelf& shelf = source().shelves_[index_of(status)];
  if (row == no_row) return never;
  const auto limit = [&](const std::optional<double>& milliseconds) {
    return milliseconds ? after(shelf.notes[row].observed, *milliseconds) : never;
  };
  const Time forgotten = limit(declaration_->forget_after);
  return status == Status::Stale ? forgotten
                                 : std::min(forgotten, limit(declaration_->stale_after));
}

Time Ledger::next_due() const {
  return std::min({due(Status::Fresh), due(Status::Stale), due(Status::Absent)});
}

std::optional<std::pair<Record, Record>> Ledger::next_expiry(const BeliefBase& beliefs,
                                                             Time now) const {
  const Status status =
      *std::ranges::min_element(stored_statuses, {}, [this](Status each) { return due(each); });
  if (due(status) > now) return std::nullopt;
  return expiry_of(beliefs, status, source().shelves_[index_of(status)].oldest);
}

std::vector<std::pair<Record, Record>> Ledger::expiries(const BeliefBase& beliefs, Time now,
                                                        std::size_t most) const {
  std::vector<std::pair<Record, Record>> all;
  for (const Status status : stored_statuses) {
    const Shelf& shelf = source().shelves_[index_of(status)];
    for (Row row = shelf.oldest; all.size() < most && due(status, row) <= now;
         row = shelf.by_age.next(row))
      all.push_back(expiry_of(beliefs, status, row));
  }
  return all;
}

std::pair<Record, Record> Ledger::expiry_of(const BeliefBase& beliefs, Status status,
                                            Row row) const {
  const Record before = record_at(*table(beliefs, status), status, row);
  const std::optional<double>& forget_after = declaration_->forget_after;
  const bool is_forgotten =
      forget_after && after(before.observed, *forget_after) == due(status, row);
  Record expired = before;
  expired.status = status == Status::Fresh && !is_forgotten ? Status::Stale : Status::Nothing;
  expired.origin = {Origin::How::Age,
                    Term::number(is_forgotten ? *forget_after : *declaration_->stale_after)};
  return {before, expired};
}

}  // namespace tenet
