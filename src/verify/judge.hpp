// Answers a formula's queries about one state, on the VM, from the facts that the probes have
// found.
#pragma once

#include <map>
#include <set>

#include "verify/formula.hpp"

namespace tenet::verify {

class Judge final : private HostCode {
 public:
  // `system` is the judge's alone.
  Judge(const Formula& formula, const std::vector<Probe>& probes, AgentSystem& system);

  // Forgets the state before. `ending` is `done`, `deadlock` or none.
  void consider(std::vector<Term> seen, const Term& ending);
  // `values` are those of the formula's variables. These throw `Error` if the query raises one.
  bool holds(std::uint32_t query, std::span<const Term> values);
  std::vector<std::vector<Term>> values_of_variables();

  // By probe, the variants that it has been asked for and lacks. With any, answers are worthless.
  std::map<std::size_t, std::set<Term, TermLess>> unasked;

 private:
  void solve(const Term& query, const std::function<bool(const Term&)>& found);

  const Counsel* counsel_for(const Term& /*agent*/) const override { return nullptr; }
  Term run_action(std::string_view name, const Term& agent, const Term& arguments) override;
  double evaluate(std::string_view /*name*/, std::span<const Term> /*arguments*/) override {
    return 0;
  }

  const Formula& formula_;
  const std::vector<Probe>& probes_;
  AgentSystem& system_;
  Agent agent_;
  std::vector<Term> seen_;
};

}  // namespace tenet::verify
