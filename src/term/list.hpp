#pragma once

#include <cstddef>
#include <iterator>

#include "term/list_from_back.hpp"
#include "term/stack.hpp"
#include "term/term.hpp"

namespace tenet {

// The elements of a list, up to its end or its variable tail. The list must outlive the range.
class Elements {
 public:
  class Iterator {
   public:
    using value_type = Term;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;
    explicit Iterator(const Term* rest) : rest_(rest) {}
    const Term& operator*() const { return rest_->head(); }
    Iterator& operator++() {
      rest_ = &rest_->tail();
      return *this;
    }
    Iterator operator++(int) { return Iterator(std::exchange(rest_, &rest_->tail())); }
    bool operator==(const Iterator&) const = default;
    bool operator==(std::default_sentinel_t /*end*/) const { return !rest_->is_cons(); }

   private:
    const Term* rest_ = nullptr;
  };

  explicit Elements(const Term& list) : list_(&list) {}
  Iterator begin() const { return Iterator(list_); }
  static std::default_sentinel_t end() { return {}; }

 private:
  const Term* list_;
};

inline Elements elements(const Term& list) { return Elements(list); }
Elements elements(const Term&&) = delete;

inline std::size_t length(const Term& list) {
  return static_cast<std::size_t>(std::ranges::distance(elements(list)));
}

// What follows the last element: `[]`, or a variable.
inline const Term& list_end(const Term& list) {
  const Term* rest = &list;
  while (rest->is_cons()) rest = &rest->tail();
  return *rest;
}

// Moves from `items`.
inline Term make_list(std::span<Term> items, Term tail = Term::nil()) {
  ListInOneGo list(std::move(tail));
  for (std::size_t i = items.size(); i-- > 0;) list.prepend(std::move(items[i]));
  return list.finish();
}

class ListBuilder {
 public:
  ListBuilder() = default;
  explicit ListBuilder(const Term& list) { add_all(list); }

  void add(Term item) { items_.push(std::move(item)); }
  void add_all(const Term& list) {
    for (const Term& item : elements(list)) add(item);
  }
  std::span<Term> items() { return items_.from(0); }
  void sort();
  // Sorts the items and drops repeats.
  void make_set();
  Term finish(Term tail = Term::nil()) {
    Term list = make_list(items(), std::move(tail));
    items_.forget(items_.size());
    return list;
  }

 private:
  Stack<Term, 32> items_;
};

Term list_of(std::initializer_list<Term> items);

}  // namespace tenet
