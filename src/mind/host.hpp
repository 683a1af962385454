// The code that an embedding program adds to its agents. It is called in the middle of a step, with
// detached terms, and reports a fault by throwing `StepError`.
#pragma once

#include <functional>
#include <span>

#include "term/order.hpp"

namespace tenet {

// What takes the place of an agent's own choices. Any of them may be empty.
struct Counsel {
  struct Contender {
    std::uint64_t id;
    Term origin;  // A trigger.
    Term label;
  };
  struct Proposal {
    Vector<Term> removed;
    Vector<Term> added;

    bool operator==(const Proposal&) const = default;
  };
  using Terms = std::span<const Term>;

  std::function<std::size_t(Terms triggers)> select_event;
  std::function<std::size_t(const Term& trigger, Terms labels)> select_plan;
  std::function<std::size_t(std::span<const Contender>)> select_intention;
  std::function<Proposal(const Proposal&)> revise;
};

class HostCode {
 public:
  // Null if the agent makes its own choices.
  virtual const Counsel* counsel_for(const Term& agent) const = 0;
  // A list of solutions, each a list that is to unify with the list of arguments.
  virtual Term run_action(std::string_view name, const Term& agent, const Term& arguments) = 0;
  virtual double evaluate(std::string_view name, std::span<const Term> arguments) = 0;

 protected:
  ~HostCode() = default;
};

}  // namespace tenet
