// Repeats a recorded run. It reads nothing but the recording, and no effect leaves but output.
#pragma once

#include "replay/player.hpp"
#include "replay/recording.hpp"
#include "tenet/world.hpp"

namespace tenet::replay {

// A recording, read as far as its first event that changes the world. All throw `Error`.
class Playback {
 public:
  explicit Playback(const std::filesystem::path& path);

  // Passes on each event. Returns the `End`, if it got that far and the recording was not cut.
  std::optional<End> play(const AgentSystem& system,
                          const std::function<bool(const Event&)>& take_and_go_on);
  // Turns what a player throws into an `Error` that says where.
  void guarded(const AgentSystem* system, const std::function<void()>& work) const;
  // Before `play`. A copy of a node's world has no cluster, so it cannot be gone back to or edited.
  void refuse_if_of_node() const;

  Setup setup;
  std::shared_ptr<StoredRows> rows = std::make_shared<StoredRows>();

 private:
  Recording recording_;
  std::optional<Event> next_;
};

class Replay {
 public:
  explicit Replay(const std::filesystem::path& path);
  Replay(const Replay&) = delete;
  Replay& operator=(const Replay&) = delete;
  ~Replay();

  // It has no agents before `run`. Its handlers of output, diagnostics and the trace are called.
  World& world() { return world_; }
  const Setup& setup() const { return playback_.setup; }
  // Call it before making a `TimeMachine`.
  void prepare_for_time_machine();
  // Nothing if the recording was cut short, or the world is interrupted.
  std::optional<End> run();

  // Sees each action that is asked of the environment.
  std::function<void(const ActionRequest&)> on_action;

 private:
  Playback playback_;
  World world_;
  std::optional<Player> player_;
};

}  // namespace tenet::replay
