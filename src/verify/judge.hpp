// Answers a formula's queries about one state, on the VM, from the facts that the probes have
// found.
#pragma once

#include "verify/formula.hpp"
#include "world/desk.hpp"

namespace tenet::verify {

class Judge {
 public:
  Judge(const Formula& formula, AgentSystem& system);

  // Forgets the state before.
  void consider(std::span<const Term> facts);
  // `values` are those of the formula's variables. These throw `Error` if the query raises one.
  bool holds(std::uint32_t query, std::span<const Term> values);
  std::vector<std::vector<Term>> values_of_variables();

 private:
  void solve(const Term& query, const std::function<bool(const Term&)>& found);

  const Formula& formula_;
  Agent agent_;
  Desk desk_;
};

}  // namespace tenet::verify
