// The host's handlers for actions, and the actions that they have begun and not finished.
#pragma once

#include <mutex>
#include <set>

#include "runtime/agenda.hpp"
#include "tenet/world.hpp"
#include "world/effects.hpp"

namespace tenet {

class Actions {
 public:
  // It has either `run`, or `begin` and perhaps `cancel`.
  struct Handler {
    std::function<ActionOutcome(const Action&)> run{};
    World::Begin begin{};
    World::Cancel cancel{};
  };

  explicit Actions(Runtime& runtime) : runtime_(runtime) {}
  Actions(Runtime& runtime, const Actions& other);
  Actions(const Actions&) = delete;
  Actions& operator=(const Actions&) = delete;
  ~Actions() = default;

  void define(const std::string& name, Handler handler);
  // For the actions that have no definition.
  const Handler& usual() const { return *usual_; }
  void set_usual(Handler handler);

  void begin(const ActionRequest& request, World& world);
  void cancel(const ActionCancelled& cancelled);
  // These two may come from any thread.
  void finish(const Action& action, const ActionOutcome& outcome);
  void hold(const Action& action);
  // Held ones do not count. An action's result is in the inbox before this stops counting it.
  bool any_in_flight() const {
    const std::scoped_lock lock(mutex_);
    return awaited_ > 0;
  }

  // Cancels what the snapshot lacks, and has the agents ask again for what only it has.
  void restore(const Actions& snapshot);

  Agenda delayed_outcomes;

 private:
  using Key = std::pair<std::string, std::uint64_t>;
  struct Flight {
    Action action;
    std::shared_ptr<const Handler> handler;
    bool is_held = false;
  };
  // Most are finished before their handler returns, and so never need a `Flight`.
  struct Beginning {
    const Action* action = nullptr;
    bool is_held = false;

    bool is(const Action& other) const {
      return action != nullptr && action->id == other.id && action->agent == other.agent;
    }
  };

  void hand_over(Flight& flight, const Term& agent, World& world);
  bool claim(const Action& action);
  void cancel(const Key& key);

  Runtime& runtime_;
  std::map<std::string, std::shared_ptr<const Handler>, std::less<>> defined_;
  std::shared_ptr<const Handler> usual_ = std::make_shared<Handler>();

  mutable std::mutex mutex_;
  std::size_t awaited_ = 0;
  Beginning beginning_;
  std::map<Key, Flight> in_flight_;
  std::set<Key> cancelled_;
  bool has_forgotten_cancelled_ = false;
};

}  // namespace tenet
