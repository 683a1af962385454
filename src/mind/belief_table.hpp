// The facts and rules of one predicate, in the order in which queries meet them.
//
// A row keeps its arguments in line; a rule's are those of its head. An index on a set of arguments
// is built the first time a query binds just those. A scan can be put aside as a `Cursor`, which is
// plain data and stays valid however the table changes.
#pragma once

#include "mind/indexes.hpp"
#include "mind/marks.hpp"
#include "mind/rule_set.hpp"

namespace tenet {

class BeliefTable {
 public:
  struct Entry {
    // Rises along the table, and is never used twice. Zero in a free row.
    std::int64_t order = 0;
    Term annotations{};
    const Rule* rule = nullptr;
    Positions constrained = 0;  // The arguments that are not variables.
    bool is_open = false;       // A fact with variables, numbered from zero.
  };

  // The next candidates: one from the rows filed under the query's key, and one from the rows that
  // have a variable there and so are filed under none.
  struct Scan {
    const Links* links = nullptr;
    std::array<Row, 2> next{no_row, no_row};
    Positions positions = 0;

    bool done() const { return (next[0] & next[1]) == no_row; }
  };

  struct Cursor {
    std::int64_t last_order;
    std::array<Row, 2> next;
    std::array<std::uint32_t, 2> next_order;  // The low bits, which tell whether a row was reused.
    Positions positions;
  };

  // A cursor in terms of orders, which outlast the numbers of rows.
  struct Bookmark {
    static constexpr std::int64_t gone = std::numeric_limits<std::int64_t>::max();

    std::int64_t last = 0;
    std::array<std::int64_t, 2> next{};
    Positions positions = 0;
  };

  // The rows that have changed since a store last looked, and the order that each had then.
  struct Changes {
    Marks rows;
    std::vector<std::int64_t> orders;
  };

  explicit BeliefTable(Term functor) : functor_(std::move(functor)), arity_(functor_.arity()) {}
  BeliefTable(const BeliefTable& other);
  BeliefTable& operator=(const BeliefTable&) = delete;
  ~BeliefTable() = default;

  std::uint32_t arity() const { return arity_; }
  std::uint32_t size() const { return size_; }
  Row first() const { return first_; }
  Row next(Row row) const { return all_.next(row); }
  const Entry& entry(Row row) const { return entries_[row]; }
  std::span<const Term> arguments(Row row) const {
    return {arguments_.begin() + std::size_t{row} * arity_, arity_};
  }
  // A rule gives its head.
  Term literal(Row row) const;
  Term bare_literal(Row row) const;

  // The rule that a scan would find, if that is all it would find and it is easily told; or null.
  [[gnu::always_inline]] const Rule* sole_rule_for(const Term* args) const {
    return rules_ && arity_ > 0 ? rules_->sole_match(args) : nullptr;
  }
  // `args` are the query's, dereferenced.
  Scan scan(std::span<const Term> args) const;
  // The same without calling a function. If that would take one, the scan has no `links`.
  [[gnu::always_inline]] Scan try_to_scan(std::span<const Term> args) const {
    const Positions positions = size_ > max_unindexed ? closed_positions(args) : 0;
    if (positions == 0) return {&all_, {skip_mismatches(all_, first_, args), no_row}};
    const Chains* index = indexes_.find(positions);
    if (index == nullptr || has_open_rows() || lacks_hashes(args, positions)) return {};
    const Row first = index->first(key_of<known_hash>(args, positions));
    return {&index->links(), {skip_mismatches(index->links(), first, args), no_row}, positions};
  }
  // Needs `!scan.done()`.
  [[gnu::always_inline]] Row take(Scan& scan, std::span<const Term> args) const {
    // Without a variable subscript, so that a scan can stay in registers.
    const bool is_keyed = scan.next[1] == no_row || earlier(scan.next) == 0;
    const Row row = is_keyed ? scan.next[0] : scan.next[1];
    const Row following = skip_mismatches(*scan.links, scan.links->next(row), args);
    scan.next = {is_keyed ? following : scan.next[0], is_keyed ? scan.next[1] : following};
    return row;
  }

  [[gnu::always_inline]] Cursor pause(const Scan& scan, Row last_taken) const {
    return {entries_[last_taken].order,
            scan.next,
            {stamp(scan.next[0]), stamp(scan.next[1])},
            scan.positions};
  }
  // A `live` scan also looks for rows appended since it paused at the end.
  Scan resume(const Cursor& cursor, std::span<const Term> args, bool live) const {
    const Scan scan = try_to_resume(cursor);
    return scan.links != nullptr && (!live || scan.next[0] != no_row) ? scan : seek(cursor, args);
  }
  // The scan has no `links` if the table has changed under it.
  [[gnu::always_inline]] Scan try_to_resume(const Cursor& cursor) const {
    if (stamp(cursor.next[0]) != cursor.next_order[0] ||
        stamp(cursor.next[1]) != cursor.next_order[1]) [[unlikely]]
      return {};
    if (cursor.positions == 0) return {&all_, cursor.next};
    const Chains* index = indexes_.find(cursor.positions);
    return {index != nullptr ? &index->links() : nullptr, cursor.next, cursor.positions};
  }
  // The candidate that directly follows the last row taken, if it is still there.
  Row adjacent(const Cursor& cursor) const;
  // Whether the row that `adjacent` gave has been removed since.
  bool has_lost_next(const Cursor& cursor) const;

  Bookmark bookmark(const Cursor& cursor) const;
  Cursor cursor_at(const Bookmark& bookmark) const;
  // How many rows it has been given, and had been given when it was last empty.
  std::array<std::int64_t, 2> additions() const { return {additions_, additions_when_emptied_}; }
  // For a table that comes back from a store: the first for each row as it is appended.
  void set_order(Row row, std::int64_t order) { entries_[row].order = order; }
  void set_additions(std::array<std::int64_t, 2> counts) {
    std::tie(additions_, additions_when_emptied_) = std::tuple_cat(counts);
  }

  // The fact with exactly these arguments, which hold no variables; or `no_row`.
  Row find(std::span<const Term> args) const;

  // The same for arguments that may hold variables, numbered alike.
  Row find_variant(std::span<const Term> args) const;
  bool has_open_rows() const { return (flags_ & Term::Open) != 0 || rules_; }

  Row add(std::span<const Term> args, Term annotations, bool at_end);
  // The row keeps its place. The old and the new arguments have their variables in the same places.
  void overwrite(Row row, std::span<const Term> args, Term annotations);
  // Whether it holds just one fact, which has no variables and exactly these annotations.
  // A percept does not count, since its agent has to notice that it is altered.
  bool has_sole_fact(const Term& annotations) const {
    return size_ == 1 && !has_open_rows() && entries_[first_].annotations.identical(annotations) &&
           indexes_.empty() && !changes && !annotations.identical(words.from_percept);
  }
  // As removing that fact, and adding one with these arguments, which hold no variables. Returns
  // the old arguments, for the caller to replace.
  [[gnu::always_inline]] Term* renew_sole_fact(std::span<const Term> args) {
    for (const Term& argument : args) flags_ |= argument.flags();
    note_first_argument(args);
    additions_when_emptied_ = additions_;
    entries_[first_].order = -++additions_;
    return arguments_.begin() + std::size_t{first_} * arity_;
  }
  Row add_rule(std::shared_ptr<const Rule> rule, Term annotations, bool at_end);
  std::span<const std::shared_ptr<const Rule>> rules() const {
    return rules_ ? std::span(std::as_const(rules_->owned))
                  : std::span<const std::shared_ptr<const Rule>>();
  }
  void set_annotations(Row row, Term annotations);
  // By one with the same head. Returns the old.
  std::shared_ptr<const Rule> replace_rule(Row row, std::shared_ptr<const Rule> rule);
  // Returns the row's rule, if it has one, since a query may still be running it.
  std::shared_ptr<const Rule> remove(Row row);

  // Whether both are small, and no program could tell them apart.
  bool can_stand_for(const BeliefTable& other) const;
  std::size_t bytes() const;
  // Whether every row there has been was annotated with `source(self)` alone.
  bool is_all_from_self() const { return is_all_from_self_; }
  bool has_qualified_arguments() const { return (flags_ & Term::Qualified) != 0; }
  // Whether a collection has ever been among its terms.
  bool is_mutable() const { return (flags_ & Term::Mutable) != 0; }
  // `visit` may replace a term by one with the same hash.
  template <class Self, class Visit>
  static void visit_terms(Self& table, Visit&& visit) {
    for (auto& entry : table.entries_) visit(entry.annotations);
    for (auto& argument : table.arguments_) visit(argument);
  }

  Box<Changes> changes;  // Set once a store has the table.
  // Agents on any thread may read it, and none changes it.
  bool is_frozen = false;

 private:
  static constexpr std::uint32_t max_unindexed = 8;
  static constexpr std::size_t max_indexes = 8;

  [[gnu::always_inline]] std::uint32_t stamp(Row row) const {
    return row == no_row ? 0 : static_cast<std::uint32_t>(entries_[row].order);
  }
  [[gnu::always_inline]] std::size_t earlier(const std::array<Row, 2>& rows) const {
    return rows[0] == no_row ||
                   (rows[1] != no_row && entries_[rows[1]].order < entries_[rows[0]].order)
               ? 1
               : 0;
  }

  [[gnu::always_inline]] bool may_match(Row row, std::span<const Term> args) const {
    const Term* stored = arguments(row).data();
    for (Positions left = entries_[row].constrained; left != 0; left &= left - 1) {
      const int position = std::countr_zero(left);
      if (!may_unify(stored[position], args[position])) return false;
    }
    return true;
  }
  [[gnu::always_inline]] Row skip_mismatches(const Links& links, Row row,
                                             std::span<const Term> args) const {
    while (row != no_row && !may_match(row, args)) row = links.next(row);
    return row;
  }

  void mark(Row row) {
    if (changes && changes->rows.mark(row)) [[unlikely]]
      changes->orders.push_back(entries_[row].order);
  }
  Scan seek(const Cursor& cursor, std::span<const Term> args) const;
  Row first_after(const Links& links, Row first, std::int64_t order) const;
  [[gnu::always_inline]] void note_first_argument(std::span<const Term> args) {
    if (!args.empty() && args[0].number() > greatest_first_) greatest_first_ = args[0].number();
  }
  void find_sole_matches();
  const Rule* sole_match_at(std::uint32_t position, const Term& value) const;
  Positions indexable(Positions wanted) const;
  const Chains& index_on(Positions positions) const {
    const Chains* index = indexes_.find(positions);
    return index != nullptr ? *index : build_index(positions);
  }
  const Chains& build_index(Positions positions) const;
  std::uint32_t key_of_row(Row row, Positions positions) const;

  bool is_all_from_self_ = true;
  std::uint8_t flags_ = 0;
  Row free_ = no_row;  // The free rows are chained through `Entry::constrained`.
  Term functor_;
  std::uint32_t arity_;
  std::uint32_t size_ = 0;
  Row first_ = no_row;
  std::int64_t additions_ = 0;
  std::int64_t additions_when_emptied_ = 0;
  // No row has had a greater number as its first argument. Facts are often numbered as they come,
  // and then need no index to tell that they are new.
  double greatest_first_ = -std::numeric_limits<double>::infinity();
  Links all_;
  Stack<Entry> entries_;
  Stack<Term> arguments_;
  Box<RuleSet> rules_;
  mutable Indexes indexes_;
};

}  // namespace tenet
