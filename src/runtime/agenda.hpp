// Tasks that wait for a time on the world's clock.
#pragma once

#include <map>

#include "mind/time.hpp"
#include "runtime/inbox.hpp"

namespace tenet {

class Agenda {
 public:
  void add(Time now, std::chrono::microseconds delay, Inbox::Task task) {
    tasks_.emplace(now + std::clamp<Time>(delay.count(), 0, (never - now) / 2), std::move(task));
  }
  Time next() const { return tasks_.empty() ? never : tasks_.begin()->first; }

  // Those that they add wait for the next call, so that the agents get a turn.
  void run_due(Time now, Runtime& runtime) {
    for (auto left = next() <= now ? std::distance(tasks_.begin(), tasks_.upper_bound(now)) : 0;
         left > 0; --left)
      tasks_.extract(tasks_.begin()).mapped()(runtime);
  }

  void shift(Time by) {
    for (auto& [due, task] : std::exchange(tasks_, {})) tasks_.emplace(due + by, std::move(task));
  }

 private:
  std::multimap<Time, Inbox::Task> tasks_;
};

}  // namespace tenet
