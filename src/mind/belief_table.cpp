#include "mind/belief_table.hpp"

#include <mutex>

#include "term/literal.hpp"

namespace tenet {

// Which indexes a frozen table has depends on the other agents, so its copies start without.
BeliefTable::BeliefTable(const BeliefTable& other)
    : changes(other.changes),
      is_all_from_self_(other.is_all_from_self_),
      flags_(other.flags_),
      free_(other.free_),
      functor_(other.functor_),
      arity_(other.arity_),
      size_(other.size_),
      first_(other.first_),
      additions_(other.additions_),
      additions_when_emptied_(other.additions_when_emptied_),
      greatest_first_(other.greatest_first_),
      all_(other.all_),
      entries_(other.entries_),
      arguments_(other.arguments_),
      rules_(other.rules_) {
  if (other.is_frozen) return;
  Stack<const Indexes::Index*, max_indexes> newest_first;
  for (const Indexes::Index& index : other.indexes_) newest_first.push(&index);
  for (; !newest_first.empty(); newest_first.drop())
    indexes_.add(newest_first.back()->positions, newest_first.back()->chains);
}

Term BeliefTable::literal(Row row) const {
  return make_literal(functor_, arguments(row), entries_[row].annotations);
}

Term BeliefTable::bare_literal(Row row) const {
  return make_literal(functor_, arguments(row), Term::nil());
}

BeliefTable::Scan BeliefTable::scan(std::span<const Term> args) const {
  if (const Scan quick = try_to_scan(args); quick.links != nullptr) return quick;
  const Positions positions = indexable(closed_positions(args));
  const Chains& index = index_on(positions);
  const Links& links = index.links();
  return {&links,
          {skip_mismatches(links, index.first(key_of(args, positions)), args),
           skip_mismatches(links, index.first(0), args)},
          positions};
}

BeliefTable::Scan BeliefTable::seek(const Cursor& cursor, std::span<const Term> args) const {
  // As in Jason, a loop sees nothing that was added after its predicate had no facts left.
  if (std::abs(cursor.last_order) <= additions_when_emptied_) return {&all_};
  Scan scan{&all_, {first_, no_row}, cursor.positions};
  if (cursor.positions != 0) {
    const Chains& index = index_on(cursor.positions);
    scan.links = &index.links();
    scan.next = {index.first(key_of(args, cursor.positions)), index.first(0)};
  }
  for (Row& next : scan.next)
    next = skip_mismatches(*scan.links, first_after(*scan.links, next, cursor.last_order), args);
  return scan;
}

// From both ends at once: loops tend to remove what they have passed, or to append.
Row BeliefTable::first_after(const Links& links, Row first, std::int64_t order) const {
  if (first == no_row) return no_row;
  for (Row front = first, back = links.previous(first);;
       front = links.next(front), back = links.previous(back)) {
    if (entries_[front].order > order) return front;
    if (entries_[back].order <= order) return links.next(back);
  }
}

Row BeliefTable::adjacent(const Cursor& cursor) const {
  const std::size_t which = cursor.next[0] == no_row ? 1 : 0;
  const Row row = cursor.next[which];
  if (row == no_row || row == first_ || stamp(row) != cursor.next_order[which]) return no_row;
  return entries_[all_.previous(row)].order == cursor.last_order ? row : no_row;
}

bool BeliefTable::has_lost_next(const Cursor& cursor) const {
  return stamp(cursor.next[0]) != cursor.next_order[0] ||
         (cursor.next[0] == no_row && stamp(cursor.next[1]) != cursor.next_order[1]);
}

BeliefTable::Bookmark BeliefTable::bookmark(const Cursor& cursor) const {
  const auto order_of_next = [&](std::size_t which) -> std::int64_t {
    if (stamp(cursor.next[which]) != cursor.next_order[which]) return Bookmark::gone;
    return cursor.next[which] == no_row ? 0 : entries_[cursor.next[which]].order;
  };
  return {cursor.last_order, {order_of_next(0), order_of_next(1)}, cursor.positions};
}

BeliefTable::Cursor BeliefTable::cursor_at(const Bookmark& bookmark) const {
  if (bookmark.positions != 0) index_on(bookmark.positions);
  Cursor cursor{bookmark.last, {no_row, no_row}, {}, bookmark.positions};
  for (std::size_t which = 0; which < 2; ++which) {
    if (bookmark.next[which] == 0) continue;
    Row& row = cursor.next[which] = first_;
    while (row != no_row && entries_[row].order != bookmark.next[which]) row = next(row);
    // No row has this stamp, which is how a cursor knows that its row has gone.
    cursor.next_order[which] = row != no_row ? stamp(row) : 1;
  }
  return cursor;
}

// Each index slows every change, so past a limit a query makes do with the best one there is.
Positions BeliefTable::indexable(Positions wanted) const {
  std::size_t count = 0;
  Positions best = 0;
  for (const Indexes::Index& index : indexes_) {
    if (index.positions == wanted) return wanted;
    ++count;
    if ((index.positions & ~wanted) == 0 && std::popcount(index.positions) >= std::popcount(best))
      best = index.positions;
  }
  if (count < max_indexes || is_frozen) return wanted;
  return best != 0 ? best : wanted & -wanted;
}

const Chains& BeliefTable::build_index(Positions positions) const {
  static std::mutex building_for_many;
  std::unique_lock lock(building_for_many, std::defer_lock);
  if (is_frozen) lock.lock();
  if (const Chains* built_meanwhile = indexes_.find(positions)) return *built_meanwhile;
  Chains chains;
  chains.reserve(entries_.size());
  for (Row row = first_; row != no_row; row = next(row))
    chains.insert(key_of_row(row, positions), row, true);
  return indexes_.add(positions, std::move(chains));
}

std::uint32_t BeliefTable::key_of_row(Row row, Positions positions) const {
  const std::span<const Term> args = arguments(row);
  return !entries_[row].is_open || (closed_positions(args) & positions) == positions
             ? key_of(args, positions)
             : 0;
}

Row BeliefTable::find(std::span<const Term> args) const {
  if (!args.empty() && args[0].number() > greatest_first_) return no_row;
  const bool indexed = size_ > max_unindexed && arity_ > 0;
  const Positions positions = closed_positions(args);
  const Chains* index = indexed ? &index_on(positions) : nullptr;
  const Links& links = indexed ? index->links() : all_;
  for (Row row = indexed ? index->first(key_of(args, positions)) : first_; row != no_row;
       row = links.next(row))
    if (may_match(row, args) && entries_[row].rule == nullptr &&
        std::ranges::equal(arguments(row), args))
      return row;
  return no_row;
}

Row BeliefTable::find_variant(std::span<const Term> args) const {
  if (std::ranges::none_of(args, &Term::is_open)) return find(args);
  for (Scan candidates = scan(args); !candidates.done();)
    if (const Row row = take(candidates, args); std::ranges::equal(arguments(row), args))
      return row;
  return no_row;
}

Row BeliefTable::add(std::span<const Term> args, Term annotations, bool at_end) {
  // A table caught half way through a change would be unusable, so the limit waits for the next
  // slice.
  const memory::Ceiling lifted(memory::unlimited);
  Row row = entries_.size();
  if (free_ == no_row) {
    entries_.push({});
    for (const Term& argument : args) arguments_.push(argument);
  } else {
    row = std::exchange(free_, entries_[free_].constrained);
    Term* stored = arguments_.begin() + std::size_t{row} * arity_;
    for (const Term& argument : args) *stored++ = argument;
  }
  mark(row);
  ++size_;
  ++additions_;
  note_first_argument(args);
  unsigned flags = annotations.flags();
  Positions constrained = 0;
  for (std::size_t i = 0; i < args.size(); ++i) {
    flags |= args[i].flags();
    if (i < 32 && !args[i].is_variable()) constrained |= Positions{1} << i;
  }
  flags_ |= flags;
  is_all_from_self_ &= annotations.identical(words.from_self);
  entries_[row] = {at_end ? additions_ : -additions_, std::move(annotations), nullptr, constrained,
                   (flags & Term::Open) != 0};
  all_.insert(first_, row, at_end);
  for (Indexes::Index& index : indexes_)
    index.chains.insert(key_of_row(row, index.positions), row, at_end);
  if (rules_) find_sole_matches();
  return row;
}

void BeliefTable::overwrite(Row row, std::span<const Term> args, Term annotations) {
  struct Filed {
    Indexes::Index* index;
    std::uint32_t key;
  };
  Stack<Filed, max_indexes> old;
  for (Indexes::Index& index : indexes_) old.push({&index, key_of_row(row, index.positions)});
  std::ranges::copy(args, arguments_.begin() + std::ptrdiff_t{row} * arity_);
  for (const Term& argument : args) flags_ |= argument.flags();
  note_first_argument(args);
  set_annotations(row, std::move(annotations));
  if (rules_) find_sole_matches();
  const auto key_now = [&](const Filed& filed) { return key_of_row(row, filed.index->positions); };
  if (std::ranges::equal(old, old, {}, &Filed::key, key_now)) return;
  // A chain is in the order of the table, so a row that changes chains has to move to the end.
  for (const Filed& filed : old) {
    filed.index->chains.erase(filed.key, row);
    filed.index->chains.insert(key_now(filed), row, true);
  }
  all_.erase(first_, row);
  all_.insert(first_, row, true);
  entries_[row].order = ++additions_;
}

void BeliefTable::set_annotations(Row row, Term annotations) {
  mark(row);
  flags_ |= annotations.flags();
  is_all_from_self_ &= annotations.identical(words.from_self);
  entries_[row].is_open |= annotations.is_open();
  entries_[row].annotations = std::move(annotations);
}

void BeliefTable::find_sole_matches() {
  RuleSet& rules = *rules_;
  rules.for_any = size_ == 1 && entries_[first_].constrained == 0 ? entries_[first_].rule : nullptr;
  rules.for_cons = rules.for_nil = nullptr;
  if (size_ > max_unindexed) return;
  for (Row row = first_; row != no_row; row = next(row)) {
    const std::span<const Term> head = arguments(row).first(std::min(arity_, 32U));
    const auto list = std::ranges::find_if(head, &Term::is_list);
    if (list == head.end()) continue;
    const auto position = static_cast<std::uint32_t>(list - head.begin());
    rules.position = position;
    rules.for_nil = sole_match_at(position, Term::nil());
    rules.for_cons = sole_match_at(position, words.from_self);  // Any list would do.
    return;
  }
}

const Rule* BeliefTable::sole_match_at(std::uint32_t position, const Term& value) const {
  const Entry* match = nullptr;
  for (Row row = first_; row != no_row; row = next(row))
    if (may_unify(arguments(row)[position], value) &&
        std::exchange(match, &entries_[row]) != nullptr)
      return nullptr;
  return match != nullptr && (match->constrained & ~(Positions{1} << position)) == 0 ? match->rule
                                                                                     : nullptr;
}

Row BeliefTable::add_rule(std::shared_ptr<const Rule> rule, Term annotations, bool at_end) {
  if (!rules_) rules_ = Box<RuleSet>::make();
  const Rule& added = *rules_->owned.emplace_back(std::move(rule));
  const Row row = add(added.head().args(), std::move(annotations), at_end);
  entries_[row].rule = &added;
  flags_ |= added.source.term.flags();
  find_sole_matches();
  return row;
}

std::shared_ptr<const Rule> BeliefTable::replace_rule(Row row, std::shared_ptr<const Rule> rule) {
  mark(row);
  const Rule* old = std::exchange(entries_[row].rule, rule.get());
  find_sole_matches();
  return std::exchange(*std::ranges::find(rules_->owned, old, &std::shared_ptr<const Rule>::get),
                       std::move(rule));
}

std::shared_ptr<const Rule> BeliefTable::remove(Row row) {
  mark(row);
  for (Indexes::Index& index : indexes_) index.chains.erase(key_of_row(row, index.positions), row);
  all_.erase(first_, row);
  if (--size_ == 0) additions_when_emptied_ = additions_;
  std::fill_n(arguments_.begin() + std::ptrdiff_t{row} * arity_, arity_, Term());
  const Rule* rule = std::exchange(entries_[row], {.constrained = std::exchange(free_, row)}).rule;
  if (rules_) find_sole_matches();
  if (rule == nullptr) return nullptr;
  const auto owner = std::ranges::find(rules_->owned, rule, &std::shared_ptr<const Rule>::get);
  std::shared_ptr<const Rule> removed = std::move(*owner);
  rules_->owned.erase(owner);
  if (rules_->owned.empty()) rules_ = {};
  return removed;
}

bool BeliefTable::can_stand_for(const BeliefTable& other) const {
  const auto is_plain = [](const BeliefTable& table) {
    return table.entries_.size() <= max_unindexed && table.flags_ == 0 && !table.rules_;
  };
  if (size_ != other.size_ || is_all_from_self_ != other.is_all_from_self_ || !is_plain(*this) ||
      !is_plain(other))
    return false;
  for (Row a = first_, b = other.first_; a != no_row; a = next(a), b = other.next(b))
    if (!entries_[a].annotations.identical(other.entries_[b].annotations) ||
        !std::ranges::equal(arguments(a), other.arguments(b), &Term::identical))
      return false;
  return true;
}

std::size_t BeliefTable::bytes() const {
  std::size_t total =
      sizeof(*this) + size_ * (sizeof(Entry) + arity_ * sizeof(Term)) + all_.bytes();
  if (is_frozen) return total;
  for (const Indexes::Index& index : indexes_) total += index.chains.bytes();
  return total;
}

}  // namespace tenet
