// What can be told about a formula without running it: what it reads, and what it binds.
#pragma once

#include <set>

#include "compile/assembler.hpp"

namespace tenet {

inline Span span_in(const Clause& origin, const Located& place) {
  return place.parent != nullptr ? origin.span_of(*place.parent, place.part) : origin.span;
}

// The operands of a chain of `&` or of `|`, however it is bracketed.
std::vector<Located> flatten(const Located& formula, Connective connective);
// `true` for no parts.
Term conjunction(std::span<const Term> parts);

// A query or a call that solving a formula may come to.
struct Use {
  Located place;
  // What is queried. None for a call, and for a query that is a variable.
  Term predicate{};
  const Builtin* builtin = nullptr;  // Null also for a call of something unknown.
  // Under `not` or an aggregate, where one more fact can mean one solution fewer.
  bool is_negative = false;
};

std::vector<Use> uses_in_formula(const Located& formula, const Builtins& builtins);
std::vector<Use> uses_in_value(const Located& value, const Builtins& builtins);

bool reads_beliefs(const Term& formula, const Builtins& builtins);
// Whether any part of it is arithmetic, a function or a decorated variable.
bool needs_evaluation(const Term& term);

using VariableSet = std::set<std::uint32_t>;

// Each occurrence, in the order written.
std::vector<Located> variables_in(const Located& term);
// As that, without those in the query of a `.count`, which needs no value for them.
std::vector<Located> variables_needed(const Located& term);
// Adds the variables that have values in every solution of `formula`.
void add_bound(const Term& formula, const Builtins& builtins, VariableSet& bound);

}  // namespace tenet
