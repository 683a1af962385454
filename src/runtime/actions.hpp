// The actions that agents have asked of the outside, and that have not ended.
#pragma once

#include <mutex>
#include <set>

#include "runtime/inbox.hpp"
#include "tenet/world.hpp"
#include "world/effects.hpp"

namespace tenet {

class Actions {
 public:
  Actions() = default;
  Actions(const Actions& other);
  Actions& operator=(const Actions&) = delete;
  ~Actions() = default;

  void begin(const ActionRequest& request, World& world);
  void cancel(const ActionCancelled& cancelled);
  // From any thread.
  void finish(const Action& action, const ActionOutcome& outcome, Inbox& inbox);
  // An action's result is in the inbox before this stops counting it.
  bool any_in_flight() const;

  std::function<void(World&, const Action&)> on_action;
  std::function<void(const Action&)> on_cancel;

 private:
  using Key = std::pair<std::string, std::uint64_t>;

  mutable std::mutex mutex_;
  std::map<Key, Action> in_flight_;
  std::set<Key> cancelled_;
};

}  // namespace tenet
