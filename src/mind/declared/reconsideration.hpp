// What an agent keeps to decide when to reconsider. One that declares no policy has none of it, and
// lets the filter displace an intention at any time.
#pragma once

#include "mind/declared/contest.hpp"
#include "mind/declared/state.hpp"

namespace tenet {

// What the agent has seen of an instance since it last became an option.
struct Sighting {
  std::uint64_t number = 0;  // Zero once it is no option any more.
  Time since = 0;
  Time lapsed_at = never;
  bool has_lapsed_by_own_plan = false;
  double value = 0;   // Its utility, or the dividend if that is written as a quotient.
  double effort = 1;  // The divisor.
};

// An intended instance that has conflicts.
struct Commitment {
  enum class Standing : std::uint8_t {
    Behind,
    Ahead,     // It would displace the instance if that were reconsidered.
    Admitted,  // It was ahead at such a time, and still is.
  };
  struct Rival {
    std::uint64_t sighting = 0;
    Standing standing = Standing::Behind;
    Rank rank{};
  };
  using Place = std::pair<bool, Rank>;

  static Place place_of(const Rival& rival) {
    return {rival.standing == Standing::Ahead, rival.rank};
  }

  reconsider::Situation situation{};
  Map<std::uint32_t, Rival> rivals{};  // As each was when it was last met.
  std::set<Place, std::greater<>, memory::Allocator<Place>> ranking{};
  std::uint64_t latest_sighting = 0;  // When it was chosen.
  bool is_due = false;                // For a decision.
  bool is_paused = false;
  bool is_open = false;  // The filter may displace it, until that comes to rest.
  Row watches = no_row;  // What the policy's rule read.
  EntryId decision = 0;

  // Since its effort last changed.
  double effort = 1;
  Time marked_at = 0;
  std::uint32_t actions = 0;
  bool has_progressed = false;
};

struct Thought {
  Time began = 0;
  double cost = 0;
  Vector<Awaiter> paused{};
};

struct Reconsideration {
  // The host's function comes first, then the rule, then the policy.
  std::shared_ptr<const HostPolicy> host;
  const Condition* rule = nullptr;
  reconsider::Policy policy;

  reconsider::Experience experience;
  double start_up = 0;         // The seconds that plans have lately taken to get going.
  Vector<Sighting> sightings;  // By instance.
  std::uint64_t sightings_made = 0;
  Map<std::uint32_t, Commitment> commitments;
  Vector<std::uint32_t> due;
  Vector<std::uint32_t> open;
  std::optional<Thought> thought;
};

}  // namespace tenet
