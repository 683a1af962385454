#pragma once

#include <cmath>
#include <span>

#include "term/term.hpp"

namespace tenet {

// A number that sorts as a plain double: neither NaN, nor a zero with a sign to keep.
inline bool is_sortable_number(const Term& term) {
  return term.bits() <= Term::number(INFINITY).bits() || term.number() < 0;
}

void sort_numbers(std::span<double> numbers);

}  // namespace tenet
