// Small readings of arguments that several groups of builtins share.
#pragma once

#include "builtins/text.hpp"
#include "mind/argument_key.hpp"
#include "mind/call.hpp"
#include "term/code.hpp"
#include "term/print.hpp"

namespace tenet::builtins {

// A variable, even one with annotations, a sign or a namespace.
inline bool is_unbound(const Term& term) {
  return term.is_variable() || (term.is(Role::Decorated) && term[1].is_variable());
}

// False only if two instantiated terms cannot unify. It spares a search most of its unifications.
[[gnu::always_inline]] inline bool may_match(const Term& a, const Term& b) {
  if (!a.is_structure() || !b.is_structure() || !a.has(b.functor())) return may_unify(a, b);
  if (a.is_deferred()) return true;
  for (std::uint32_t i = 0; i < a.arity(); ++i) {
    if (!may_unify(a[i], b[i])) return false;
    // Unifying these could raise an error, which a later mismatch must not hide.
    if (a[i].is_deferred() || b[i].is_deferred()) break;
  }
  return true;
}

// A string as it is, a body as it reads inside its plan, and anything else as it prints.
inline Term as_string(const Call& call, const Term& term) {
  if (term.is(Role::Body)) return Term::string(to_text(term, {.bare_code = true}));
  return term.is_string() ? term : Term::string(call.text(term));
}

inline Term whole_number(std::integral auto value) {
  return Term::number(static_cast<double>(value));
}

// A count kept in a backtracking state, which on the first call is none.
inline std::size_t count_in(const Term& state) {
  return state ? static_cast<std::size_t>(state.number()) : 0;
}

// A place in a string, known both ways so that no answer has to count from the start.
struct TextPosition {
  static TextPosition from_state(const Term& state) {
    if (!state.is_cons()) return {count_in(state), count_in(state)};
    return {count_in(state.head()), count_in(state.tail().head())};
  }

  Term to_state() const {
    if (offset == index) return whole_number(offset);
    return Term::cons(whole_number(offset), Term::cons(whole_number(index), Term::nil()));
  }

  TextPosition next(std::string_view text) const {
    return {next_character(text, offset), index + 1};
  }

  std::size_t offset = 0;  // In bytes.
  std::size_t index = 0;   // In characters.
};

}  // namespace tenet::builtins
