// Sorting a list, and taking two lists as sets.
#pragma once

#include "term/term.hpp"

namespace tenet::builtins {

Term sorted_list(const Term& list);

// Which elements of two lists to keep.
struct Overlap {
  bool only_first = false;
  bool both = false;
  bool only_second = false;
};

// Sorted, and without repeats.
Term combine_sets(const Term& first, const Term& second, Overlap kept);

}  // namespace tenet::builtins
