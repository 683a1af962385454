// What an agent believed at the end of a trace, in an agent that can be queried and never runs.
#pragma once

#include "syntax/clause.hpp"
#include "tenet/world.hpp"
#include "why/trace.hpp"

namespace tenet::why {

class FinalBeliefs {
 public:
  // The facts come from the trace, derived ones too. Only the rules come from `program`.
  FinalBeliefs(const Trace& trace, std::string_view agent, const Unit& program);

  // `wanted` as each solution of `formula` fills it in; the two share their variables. Throws
  // `StepError` if the query does.
  std::vector<Term> solve(const Term& wanted, const Term& formula, std::size_t at_most);

  // The entries of the facts that are stale and match.
  std::vector<const Entry*> stale(const Term& pattern) const;

 private:
  World world_;
  Term name_;
  std::vector<std::pair<Term, const Entry*>> stale_;
};

}  // namespace tenet::why
