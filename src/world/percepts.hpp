// What the environment lets agents perceive: some percepts for all, and some for each by name.
#pragma once

#include <map>

#include "mind/mind.hpp"

namespace tenet {

struct PerceptChange {
  enum class Kind : std::uint8_t { Add, Remove, Clear, ClearAll };

  Kind kind = Kind::Add;
  Term agent{};    // None for the shared percepts.
  Term literal{};  // A percept, which holds no variable; or a detached pattern of those to remove.
};

class Percepts {
 public:
  // The facts that a batch of changes has touched for one agent, or for all.
  struct Touched {
    Term agent;
    Vector<Term> changed{};
    Vector<Term> renewed{};  // They are as they were, which matters only to beliefs that age.
  };

  // Only a fact that is not as it was before the batch counts as changed.
  void apply(std::span<const PerceptChange> changes, std::vector<Touched>& touched);
  // The agent need not exist.
  Sight sight_of(const Term& agent) const {
    const auto found = own_.find(agent.bits());
    return {found != own_.end() ? &found->second.facts : nullptr, &shared_};
  }

  bool is_in_use = false;

 private:
  struct Own {
    Term agent;
    BeliefBase facts{};
  };
  // A fact and the annotations that it had, if it was there, before it was touched.
  struct Before {
    Term agent;
    Term fact;
    Term annotations;
  };

  BeliefBase& facts_of(const Term& agent);
  void add(const Term& agent, const Term& percept);
  void remove(const Term& agent, const Term& pattern);
  void clear(const Term& agent);

  BeliefBase shared_;
  std::map<std::uint64_t, Own> own_;  // By the bits of the name.
  std::vector<Before> log_;
};

}  // namespace tenet
