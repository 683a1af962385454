// The total order of terms: numbers, strings, lists, collections, literals, variables. Literals
// compare by namespace, name, sign, arguments, arity and annotations.
#pragma once

#include "term/term.hpp"

namespace tenet {

int compare_slowly(const Term& a, const Term& b);

// Negative, zero or positive. NaN sorts after every other number.
inline int compare(const Term& a, const Term& b) {
  if (a.is_number() && b.is_number()) {
    if (a.number() < b.number()) return -1;
    if (a.number() > b.number()) return 1;
  }
  return a.identical(b) ? 0 : compare_slowly(a, b);
}

inline bool operator==(const Term& a, const Term& b) {
  if (a.identical(b)) return true;
  if (a.is_number()) return b.is_number() && a.number() == b.number();
  return a.tag() == b.tag() && a.tag() >= Term::Tag::String && compare_slowly(a, b) == 0;
}

struct TermLess {
  bool operator()(const Term& a, const Term& b) const { return compare(a, b) < 0; }
};

void sort_terms(std::span<Term> items);

}  // namespace tenet
