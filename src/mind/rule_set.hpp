#pragma once

#include "compile/program.hpp"
#include "term/memory.hpp"

namespace tenet {

// The rules of a belief table, and the calls for which just one row can match, that being a rule.
// Most calls are such: a predicate has one rule, or one for `[]` and one for `[H|T]`.
struct RuleSet {
  [[gnu::always_inline]] const Rule* sole_match(const Term* args) const {
    if (for_any != nullptr) return for_any;
    if (args[position].is_cons()) return for_cons;
    return args[position].is_nil() ? for_nil : nullptr;
  }

  const Rule* for_any = nullptr;
  const Rule* for_cons = nullptr;
  const Rule* for_nil = nullptr;
  std::ptrdiff_t position = 0;
  Vector<std::shared_ptr<const Rule>> owned;
};

}  // namespace tenet
