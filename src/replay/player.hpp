// Gives events to a world, which then does what the recorded one did.
#pragma once

#include <stdexcept>

#include "replay/outside.hpp"
#include "replay/stored_rows.hpp"
#include "runtime/sources.hpp"
#include "world/agent_system.hpp"

namespace tenet::cluster {
class Reenactment;
}
namespace tenet::durable {
class WorldImage;
}

namespace tenet::replay {

// The world does not do what the events say that it did, or they cannot go on.
class Departure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Its functions throw that, or `durable::Damage` for events that no run could have had.
class Player {
 public:
  // For a system that has been made with the setup's seed and paths, and has no agents.
  Player(AgentSystem& system, const Setup& setup, std::shared_ptr<const StoredRows> rows);
  // For a copy of one that was under way.
  Player(AgentSystem& system, Outside outside);
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;
  ~Player();

  static std::unique_ptr<AgentSystem> make_system(const Setup& setup);

  void play(const Event& event);
  // The same for a batch, calling `after_round` after each of its rounds until it returns false.
  void play(const Batch& batch, const std::function<bool()>& after_round);
  // As a `Load` does, with other agents. Throws `Error` if they have any.
  void load(const Load& event, const Sources& sources, Problems problems);

  const Outside& outside() const { return *outside_; }

 private:
  void take(const Answer& answer) { outside_->take(answer); }
  void take(const Load& event);
  void take(const Recovery& recovery);
  void take(const Wake& wake);
  void take(const Tick& tick);
  void take(const Given& given);
  void take(const Perceived& perceived);
  void take(const Batch& batch) { play(batch, {}); }
  void take(const Crossing& crossing);
  static void take(const Gap& gap);
  static void take(const End& /*end*/) {}
  static void take(const Setup& setup);
  static void take(const StoredRow& row);

  AgentSystem& system_;
  std::shared_ptr<Outside> outside_;
  std::unique_ptr<durable::WorldImage> image_;
  std::unique_ptr<cluster::Reenactment> cluster_;
};

}  // namespace tenet::replay
