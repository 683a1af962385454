// Every answer that the outside could give to an agent's actions and approvals.
#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "world/effects.hpp"
#include "world/input.hpp"

namespace tenet::verify {

// Something that the outside may give an agent now.
struct Offer {
  input::Any input;
  std::string words;
  bool is_owed = false;  // It answers the oldest of the agent's requests.
};

// `calls` are those that await one. `doubts` is told of answers that cannot be listed.
void offer_answers(std::span<const ActionRequest> calls, const Agent& agent,
                   std::set<std::string>& doubts, std::vector<Offer>& offers);

}  // namespace tenet::verify
