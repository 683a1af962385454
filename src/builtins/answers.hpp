// For builtins that look at the agent: they take a snapshot on the first call, and answer from it.
#pragma once

#include "mind/call.hpp"
#include "mind/mind.hpp"
#include "term/list.hpp"

namespace tenet::builtins {

// Unifies `wanted` with one after another of the detached terms that `collect` adds to a list.
template <class Collect>
bool answer_from(Call& call, const Term& wanted, Collect collect) {
  Term rest = call.state();
  if (!rest) {
    ListBuilder answers;
    collect(answers);
    rest = answers.finish();
  }
  for (; rest.is_cons(); rest = rest.tail()) {
    if (!call.unify(wanted, call.attach(rest.head()))) continue;
    if (rest.tail().is_cons()) call.retry(rest.tail());
    return true;
  }
  return false;
}

inline Term all_arguments(const Call& call) {
  ListBuilder list;
  for (const Term& argument : call.args()) list.add(argument);
  return list.finish();
}

// The intention on whose behalf the call is made.
inline Intention& calling_intention(const Call& call) {
  if (call.mind().current == nullptr) call.error("there is no intention here");
  return *call.mind().current;
}

// A literal, or a variable that stands for any.
inline const Term& literal_pattern(const Call& call, std::size_t position) {
  const Term& term = call[position];
  return call.expect(position, term.is_literal() || term.is_variable() || term.is(Role::Decorated),
                     "a literal");
}

}  // namespace tenet::builtins
