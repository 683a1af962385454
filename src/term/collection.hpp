// Sets, maps and queues: the only terms that change in place. Every copy of the term refers to the
// same collection, so one is duplicated when it leaves its agent.
#pragma once

#include <deque>
#include <map>

#include "term/memory.hpp"
#include "term/order.hpp"

namespace tenet {

struct Collection : Object {
  enum class Kind : std::uint8_t { Set, Map, Queue, PriorityQueue };

  static Term create(Kind kind);

  std::size_t size() const { return entries.size() + items.size(); }
  std::size_t bytes() const;
  // A list of the members in order; for a map, each key and then its value.
  Term contents() const;

  // Empties the collection, letting `take` have each term first.
  template <class Take>
  void drain(Take take) {
    while (!entries.empty()) {
      auto entry = entries.extract(entries.begin());
      take(entry.key());
      take(entry.mapped());
    }
    for (Term& item : items) take(item);
    items.clear();
  }

  Kind kind = Kind::Set;
  std::uint64_t changes = 0;  // Tells a store whether to look at it again.
  // A map's entries, or a set's members with no value.
  std::map<Term, Term, TermLess, memory::Allocator<std::pair<const Term, Term>>> entries;
  // A queue's members; a binary heap, for a priority queue.
  std::deque<Term, memory::Allocator<Term>> items;
};

// Whether `collection` is `term` or anywhere inside it. A collection may not be put into itself.
bool contains_collection(const Term& term, const Collection& collection);

// Duplicates the collections inside terms. What was one collection stays one across calls.
class CollectionCopier {
 public:
  Term operator()(const Term& term);

 private:
  Term copy_shallow(const Term& term);

  std::map<const Collection*, Term> copies_;
  Vector<Term> unfilled_;
};

}  // namespace tenet
