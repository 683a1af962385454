// Follows agents line by line, as a debugger does. They take the same steps as without it.
#pragma once

#include <cstdint>

namespace tenet {

class Mind;
struct Intention;

class Watcher {
 public:
  // In place of `Mind::run`. To hear of the rest, it sets `Mind::watcher`.
  virtual std::int64_t run_slice(Mind& mind, std::int64_t steps) = 0;
  // Whoever halts one of these must leave the mind no fuel. The cycle has not taken its own yet.
  virtual bool halts_cycle(Mind& mind) = 0;
  // The step of the top frame has. If it is halted, the intention yields instead.
  virtual bool halts_step(Mind& mind, Intention& intention) = 0;

 protected:
  ~Watcher() = default;
};

}  // namespace tenet
