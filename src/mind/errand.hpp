// One attempt at an action that a connector performs, with all that the connector needs to know.
#pragma once

#include "compile/declarations.hpp"
#include "mind/time.hpp"

namespace tenet {

struct Errand {
  std::shared_ptr<const ActionDeclaration> declaration;
  const BeliefDeclaration* yielded = nullptr;  // What `yields` names, if it is declared.
  // These two have the values that are known. The rest keep the declaration's variables, so the
  // variable for an `out` argument is its position.
  Term via;
  Term yields;
  Time requested_at = 0;  // Tells it from the action of an earlier agent with the same name and id.
  std::uint32_t retries = 0;  // The attempts before this one.
  double cost = 0;
};

}  // namespace tenet
