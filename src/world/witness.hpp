// Is told of all that reaches a world from outside, in order. With the program and the seed, that
// decides the run. Nothing that it does may change the world.
#pragma once

#include "world/chooser.hpp"
#include "world/input.hpp"
#include "world/percepts.hpp"

namespace tenet {

class Witness {
 public:
  virtual ~Witness() = default;

  // Each of these comes before what it tells of. The clock is noted only when it rings an alarm.
  virtual void note_alarm() = 0;
  virtual void note_input(const Term& agent, const input::Any& input) = 0;
  virtual void note_percepts(std::span<const PerceptChange> changes) = 0;
  virtual void note_wake(AgentId id) = 0;
  virtual void note_recovery(bool is_imported) = 0;
  // Something that is no data.
  virtual void note_gap(std::string_view what) = 0;

  // Returns the chooser to use.
  virtual Chooser& begin_batch(Chooser& chooser) = 0;
  virtual void end_batch(std::uint64_t rounds, Time until) = 0;

  // These two come after.
  virtual void note_load(const std::vector<std::string>& files) = 0;
  virtual void note_fetch(AgentId id) = 0;

  // The world has nothing to do, and is about to sleep.
  virtual void note_rest() = 0;
};

}  // namespace tenet
