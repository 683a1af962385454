// What a user's own policy of reconsideration, in AgentSpeak or in C++, is asked, and its answer.
#pragma once

#include "mind/reconsider/policy.hpp"
#include "term/term.hpp"

namespace tenet {

struct Contest {
  Term current;
  Term candidate;
  reconsider::Situation situation;
  double current_utility = 0;
  double candidate_utility = 0;
  bool is_outranked = false;
  double thinking_ms = 0;
  double thinking_cost = 0;
  bool pays = false;  // What `adaptive` would answer.
};

struct Ruling {
  bool thinks = false;
  std::string reason;
};

}  // namespace tenet
