// For builtins that look at the agent: they take a snapshot, and answer from it.
#pragma once

#include "builtins/arguments.hpp"
#include "mind/call.hpp"
#include "mind/mind.hpp"
#include "term/list.hpp"

namespace tenet::builtins {

// Takes a detached answer if it unifies with `wanted`.
inline auto unifying(Call& call, const Term& wanted) {
  return [&call, &wanted](const Term& answer) {
    return may_match(wanted, answer) && call.unify(wanted, call.attach(answer));
  };
}

template <class Take>
bool answer_from_list(Call& call, Take take, const Term& answers) {
  for (const Term* rest = &answers; rest->is_cons(); rest = &rest->tail()) {
    if (!take(rest->head())) continue;
    if (rest->tail().is_cons()) call.retry(rest->tail());
    return true;
  }
  return false;
}

// Unifies `wanted` with one after another of the detached terms that `collect` adds to a list.
template <class Collect>
bool answer_from(Call& call, const Term& wanted, Collect collect) {
  if (call.state()) return answer_from_list(call, unifying(call, wanted), call.state());
  ListBuilder answers;
  collect(answers);
  return answer_from_list(call, unifying(call, wanted), answers.finish());
}

// The same where there may be many. `search(offer)` offers each detached term, until `offer`
// returns true. A step needs only one answer, and so no snapshot.
template <class Take, class Search>
bool answer_by_search(Call& call, Take take, Search search) {
  if (call.state()) return answer_from_list(call, take, call.state());
  ListBuilder answers;
  bool is_answered = false;
  search([&](const Term& answer) {
    if (!call.is_step()) answers.add(answer);
    is_answered = call.is_step() && take(answer);
    return is_answered;
  });
  return is_answered || answer_from_list(call, take, answers.finish());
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
