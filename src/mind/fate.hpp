// Settles whatever the language leaves open, one question at a time, in place of the rounds and the
// random generators. The model checker gives every answer in turn, and a replay the recorded ones.
#pragma once

#include <cstdint>

namespace tenet {

class Fate {
 public:
  enum class Question : std::uint8_t {
    Mover,     // The seat of the agent that takes a step. One more than the last ends the round.
    Arrivals,  // How many of the messages on their way to it arrive first.
    Timer,     // Which of the timers that are due rings. One more than the last: none, just yet.
    Chance,
    Fraction,  // One of a few, which stand for all the numbers from 0 up to 1.
    // Whether the cycle pauses (1) before it takes an event, an action's result, or a step. What
    // one of these does can be undone by the next, and a property has to see it.
    PauseAtEvent,
    PauseAtResult,
    PauseAtStep,
  };

  // What a step has used, that most do not.
  enum class Use : std::uint8_t {
    SharedBelief,
    Event,  // It may have chosen a plan, after which a real slice can end.
    Clock,
    Age,        // Of a belief.
    Id,         // Of an intention, a message or an approval.
    Reason,     // The words that `.why` gives.
    Listing,    // The order of its predicates.
    Generator,  // The agent's own, which no question stands for.
    Eternity,   // The step did not end.
  };

  // Below `answers`, which is not zero.
  virtual std::uint32_t choose(Question question, std::uint32_t answers) = 0;
  virtual void note(Use /*use*/) {}

 protected:
  ~Fate() = default;
};

}  // namespace tenet
