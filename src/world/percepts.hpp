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
    return {found != own_.end() ? &found->second.facts : nullptr, &shared_.facts};
  }

  bool is_in_use = false;

 private:
  struct Scope {
    Term agent{};
    BeliefBase facts{};
    std::size_t position = 0;  // Among the touched, if it is one of them.
  };
  // A row that a batch has touched. One that is removed only loses its annotations until the batch
  // ends, so setting a percept again costs little more than finding it.
  struct Before {
    std::size_t scope;
    BeliefTable* table;
    Row row;
    Term annotations;  // None if the batch has added it.
  };

  Scope& touch(const Term& agent, std::vector<Touched>& touched);
  void add(Scope& scope, const Term& percept);
  void remove(Scope& scope, const Term& pattern);
  void clear(Scope& scope);
  void strike(const Scope& scope, BeliefTable& table, Row row);

  Scope shared_;
  std::map<std::uint64_t, Scope> own_;  // By the bits of the name.
  std::vector<Before> log_;
};

}  // namespace tenet
