#include "replay/lookout.hpp"

#include "mind/restore.hpp"

namespace tenet::replay {
namespace {

// Leaves a round from between two slices, where no agent is in the middle of anything.
struct Halt {};

void play_watched(Rerun& rerun, Watcher& watcher) {
  const Restore watched(rerun.system().watcher, &watcher);
  rerun.play();
}

class Halter final : public Watcher {
 public:
  Halter(AgentSystem& system, Step position) : system_(system), position_(position) {}

  std::int64_t run_slice(Mind& mind, std::int64_t steps) override {
    ahead_ = position_ - system_.steps_taken();
    if (ahead_ >= static_cast<Step>(steps)) return mind.run(steps);
    mind.watcher = this;
    const std::int64_t taken = mind.run(static_cast<std::int64_t>(ahead_) + 1);
    if (static_cast<Step>(taken) <= ahead_) return taken;
    place.time = place_of_present(system_).time;
    place.agent = mind.agent.name.name();
    throw Halt();
  }
  bool halts_cycle(Mind& /*mind*/) override { return false; }
  bool halts_step(Mind& mind, Intention& intention) override {
    if (place.line != 0) return true;
    const std::optional<Line> line = line_of(mind, intention, position_);
    if (mind.fuel_left() > 0 || !line) return false;
    place = {.intention = intention.id, .file = line->span.file->path(), .line = line->span.line()};
    return true;
  }

  Place place;

 private:
  AgentSystem& system_;
  Step position_;
  Step ahead_ = 0;
};

}  // namespace

std::optional<Line> line_of(const Mind& mind, const Intention& intention, Step step) {
  const Frame& frame = intention.top();
  if (frame.has(Frame::Inline) || frame.plan->is_builtin) return std::nullopt;
  const Span& span = frame.plan->steps[frame.step->operand].span;
  if (!span.file) return std::nullopt;
  return Line{step, mind, intention, *frame.plan, span, frame.step->operand == 0};
}

void Lookout::play(Rerun& rerun) {
  system_ = &rerun.system();
  try {
    play_watched(rerun, *this);
    pass(rerun.steps(), rerun.steps());
  } catch (const Halt&) {
    return;
  }
}

std::int64_t Lookout::run_slice(Mind& mind, std::int64_t steps) {
  const Step first = system_->steps_taken();
  pass(first, first);
  slice_ = steps;
  const Restore named(running, mind.agent.name);
  mind.watcher = this;
  const std::int64_t taken = mind.run(steps);
  const Step end = first + static_cast<Step>(std::clamp<std::int64_t>(taken, 0, steps));
  if (end > first) pass(end - 1, end);
  if (is_done) throw Halt();
  return taken;
}

Step Lookout::steps_begun(const Mind& mind) const {
  return system_->steps_taken() +
         static_cast<Step>(std::clamp<std::int64_t>(slice_ - mind.fuel_left(), 0, slice_));
}

// A step that runs no line shows at its own position.
bool Lookout::halts_cycle(Mind& mind) {
  const Step done = steps_begun(mind);
  if (done > system_->steps_taken()) pass(done - 1, done);
  return false;
}

bool Lookout::halts_step(Mind& mind, Intention& intention) {
  const Step step = steps_begun(mind) - 1;
  const std::optional<Line> line = line_of(mind, intention, step);
  if (!line) return false;
  pass(step, step + 1);
  const memory::Ceiling lifted(memory::unlimited);
  if (on_line && !is_done) on_line(*line);
  return false;
}

void Lookout::pass(Step position, Step next) {
  std::vector<Effect>& effects = system_->outbox.effects;
  if (!effects.empty()) {
    const memory::Ceiling lifted(memory::unlimited);
    for (const Effect& effect : effects)
      if (on_effect && !is_done) on_effect(std::max(position, first_unseen_), effect);
    effects.clear();
  }
  first_unseen_ = std::max(first_unseen_, next);
}

Place halt_at(Rerun& rerun, Step position) {
  while (rerun.skip_towards(position)) continue;
  Halter halter(rerun.system(), position);
  try {
    if (!rerun.is_at_end()) play_watched(rerun, halter);
  } catch (const Halt&) {
    return halter.place;
  }
  throw Departure("the run ends sooner than it did");
}

Place place_of_present(const AgentSystem& system) {
  return {.time = static_cast<double>(system.clock.now - system.clock.start) / 1000};
}

}  // namespace tenet::replay
