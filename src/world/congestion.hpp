// Back-pressure. An agent that sends to one with a long backlog sits out some rounds, the more the
// longer that backlog is. A rest always ends, so no program can deadlock on it.
#pragma once

#include <map>
#include <set>

#include "mind/time.hpp"
#include "world/outbox.hpp"

namespace tenet {

using RoundNumber = std::uint64_t;

inline constexpr std::uint32_t max_backlog = 4096;

struct Congestion {
  // While all that hold senders up are waiting on the clock or an action, time stands for rounds.
  static constexpr Time round_time = 1000;

  static RoundNumber rest_for(std::uint32_t backlog) { return 1 + (backlog - max_backlog) / 128; }

  // The senders that could be running, under the receiver that holds them up, by when they may.
  std::map<AgentId, std::set<std::pair<RoundNumber, AgentId>>> resting;
  Time next_round = never;
};

}  // namespace tenet
