#include "mind/belief_table.hpp"

#include "term/literal.hpp"

namespace tenet {

Term BeliefTable::literal(Row row) const {
  return make_literal(functor_, arguments(row), entries_[row].annotations);
}

Term BeliefTable::bare_literal(Row row) const {
  return make_literal(functor_, arguments(row), Term::nil());
}

BeliefTable::Scan BeliefTable::scan_index(std::span<const Term> args) const {
  const Positions positions = indexable(closed_positions(args));
  if (positions == 0) return {&all_, {skip_mismatches(all_, first_, args), no_row}};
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

// Each index slows every change, so past a limit a query makes do with the best one there is.
Positions BeliefTable::indexable(Positions wanted) const {
  if (indexes_.size() < max_indexes) return wanted;
  Positions best = 0;
  for (const Index& index : indexes_)
    if ((index.positions & ~wanted) == 0 && std::popcount(index.positions) > std::popcount(best))
      best = index.positions;
  return best != 0 ? best : wanted & -wanted;
}

const Chains& BeliefTable::index_on(Positions positions) const {
  for (const Index& index : indexes_)
    if (index.positions == positions) return index.chains;
  Chains chains;
  for (Row row = first_; row != no_row; row = next(row))
    chains.insert(key_of_row(row, positions), row, true);
  indexes_.push_back({positions, std::move(chains)});
  return indexes_.back().chains;
}

std::uint32_t BeliefTable::key_of_row(Row row, Positions positions) const {
  const std::span<const Term> args = arguments(row);
  return (closed_positions(args) & positions) == positions ? key_of(args, positions) : 0;
}

Row BeliefTable::find(std::span<const Term> args) const {
  const bool indexed = size_ > max_unindexed && arity_ > 0;
  const Positions positions = closed_positions(args);
  const Chains* index = indexed ? &index_on(positions) : nullptr;
  const Links& links = indexed ? index->links() : all_;
  for (Row row = indexed ? index->first(key_of(args, positions)) : first_; row != no_row;
       row = links.next(row))
    if (entries_[row].rule == nullptr && std::ranges::equal(arguments(row), args)) return row;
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
  Row row = static_cast<Row>(entries_.size());
  if (free_.empty()) {
    entries_.emplace_back();
    arguments_.insert(arguments_.end(), args.begin(), args.end());
  } else {
    row = free_.back();
    free_.pop_back();
    std::ranges::copy(args, arguments_.begin() + std::ptrdiff_t{row} * arity_);
  }
  ++size_;
  ++additions_;
  unsigned flags = annotations.flags();
  Positions constrained = 0;
  for (std::size_t i = 0; i < args.size(); ++i) {
    flags |= args[i].flags();
    if (i < 32 && !args[i].is_variable()) constrained |= Positions{1} << i;
  }
  flags_ |= flags;
  entries_[row] = {at_end ? additions_ : -additions_, std::move(annotations), nullptr, constrained,
                   (flags & Term::Open) != 0};
  all_.insert(first_, row, at_end);
  for (Index& index : indexes_) index.chains.insert(key_of_row(row, index.positions), row, at_end);
  return row;
}

void BeliefTable::overwrite(Row row, std::span<const Term> args, Term annotations) {
  Stack<std::uint32_t, max_indexes> old_keys;
  for (const Index& index : indexes_) old_keys.push(key_of_row(row, index.positions));
  std::ranges::copy(args, arguments_.begin() + std::ptrdiff_t{row} * arity_);
  for (const Term& argument : args) flags_ |= argument.flags();
  set_annotations(row, std::move(annotations));
  for (std::uint32_t i = 0; i < old_keys.size(); ++i) {
    const std::uint32_t key = key_of_row(row, indexes_[i].positions);
    if (key == old_keys[i]) continue;
    // A chain is in the order of the table, so a row that changes chains has to move to the end.
    for (std::uint32_t each = 0; each < old_keys.size(); ++each) {
      indexes_[each].chains.erase(old_keys[each], row);
      indexes_[each].chains.insert(key_of_row(row, indexes_[each].positions), row, true);
    }
    all_.erase(first_, row);
    all_.insert(first_, row, true);
    entries_[row].order = ++additions_;
    return;
  }
}

void BeliefTable::set_annotations(Row row, Term annotations) {
  flags_ |= annotations.flags();
  entries_[row].is_open |= annotations.is_open();
  entries_[row].annotations = std::move(annotations);
}

void BeliefTable::add_rule(std::shared_ptr<const Rule> rule, Term annotations, bool at_end) {
  rules_.push_back(std::move(rule));
  const Row row = add(rules_.back()->head().args(), std::move(annotations), at_end);
  entries_[row].rule = rules_.back().get();
  flags_ |= rules_.back()->source.term.flags();
}

std::shared_ptr<const Rule> BeliefTable::replace_rule(Row row, std::shared_ptr<const Rule> rule) {
  const Rule* old = std::exchange(entries_[row].rule, rule.get());
  return std::exchange(*std::ranges::find(rules_, old, &std::shared_ptr<const Rule>::get),
                       std::move(rule));
}

std::shared_ptr<const Rule> BeliefTable::remove(Row row) {
  free_.push_back(row);
  for (Index& index : indexes_) index.chains.erase(key_of_row(row, index.positions), row);
  all_.erase(first_, row);
  if (--size_ == 0) additions_when_emptied_ = additions_;
  std::fill_n(arguments_.begin() + std::ptrdiff_t{row} * arity_, arity_, Term());
  const Rule* rule = std::exchange(entries_[row], {}).rule;
  if (rule == nullptr) return nullptr;
  const auto owner = std::ranges::find(rules_, rule, &std::shared_ptr<const Rule>::get);
  std::shared_ptr<const Rule> removed = std::move(*owner);
  rules_.erase(owner);
  return removed;
}

std::size_t BeliefTable::bytes() const {
  std::size_t total =
      sizeof(*this) + size_ * (sizeof(Entry) + arity_ * sizeof(Term)) + all_.bytes();
  for (const Index& index : indexes_) total += index.chains.bytes();
  return total;
}

}  // namespace tenet
