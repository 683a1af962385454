// How a debugger holds a world. A world that is held still takes its inputs and commits them.
#pragma once

namespace tenet {

class Brake {
 public:
  // Between a batch of rounds and its effects, and again and again while the world is held. It may
  // change the fields. True if it has more to do at once.
  virtual bool work() = 0;

  bool holds_world = false;
  bool holds_effects = false;
  bool goes_by_rounds = false;  // Each batch is one round.

 protected:
  ~Brake() = default;
};

}  // namespace tenet
