// Watches a rerun, and tells at which position each line runs and each effect has happened.
#pragma once

#include "replay/rerun.hpp"

namespace tenet::replay {

// A step of a plan that stands in a source, and is about to run.
struct Line {
  Step step;
  const Mind& mind;
  const Intention& intention;
  const Plan& plan;
  const Span& span;
  bool is_first;  // Of its plan.
};

// Nothing for a step of Tenet's own plans.
std::optional<Line> line_of(const Mind& mind, const Intention& intention, Step step);

class Lookout final : private Watcher {
 public:
  // Plays the next event. The rerun cannot go on if `is_done` is set meanwhile.
  void play(Rerun& rerun);
  // For another rerun.
  void rewind() { first_unseen_ = 0; }

  std::function<void(const Line&)> on_line;
  std::function<void(Step, const Effect&)> on_effect;
  bool is_done = false;
  Term running;  // The agent whose slice it is, if any.

 private:
  std::int64_t run_slice(Mind& mind, std::int64_t steps) override;
  bool halts_cycle(Mind& mind) override;
  bool halts_step(Mind& mind, Intention& intention) override;

  Step steps_begun(const Mind& mind) const;
  // Tells of the effects so far. They show at `position`, and what follows at `next` or later.
  void pass(Step position, Step next);

  AgentSystem* system_ = nullptr;
  std::int64_t slice_ = 0;
  Step first_unseen_ = 0;  // What happens now shows at no earlier position.
};

// Runs on to the position, and leaves the rerun there for good, in the middle of a round.
Place halt_at(Rerun& rerun, Step position);

Place place_of_present(const AgentSystem& system);

}  // namespace tenet::replay
