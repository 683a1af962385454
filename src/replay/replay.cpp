#include "replay/replay.hpp"

#include <fmt/format.h>

#include "durable/damage.hpp"
#include "replay/chronicle.hpp"
#include "runtime/diagnostics.hpp"
#include "runtime/runtime.hpp"

namespace tenet::replay {

Playback::Playback(const std::filesystem::path& path) : recording_(path) {
  guarded(nullptr, [&] {
    next_ = recording_.next();
    if (!next_ || !std::holds_alternative<Setup>(*next_))
      throw durable::Damage("its beginning is missing");
    setup = std::get<Setup>(*next_);
    while ((next_ = recording_.next()) && std::holds_alternative<StoredRow>(*next_))
      rows->add(std::get<StoredRow>(std::move(*next_)));
  });
}

void Playback::guarded(const AgentSystem* system, const std::function<void()>& work) const {
  try {
    work();
  } catch (const durable::Damage& damage) {
    recording_.refuse_as_damaged(damage.what());
  } catch (const Departure& departure) {
    throw_usage_error(fmt::format("the replay departs from {} by step {}: {}", recording_.name(),
                                  system != nullptr ? system->steps_taken() : 0, departure.what()),
                      setup.release != version()
                          ? fmt::format("it was recorded by Tenet {}, and this is {}",
                                        printable(setup.release), version())
                          : "");
  }
}

void Playback::refuse_if_of_node() const {
  if (next_ && std::holds_alternative<Crossing>(*next_))
    throw_usage_error(
        recording_.name() + " is of a node of a cluster, and can only be replayed as it is",
        "with --trace FILE, 'tenet why' can explain it");
}

std::optional<End> Playback::play(const AgentSystem& system,
                                  const std::function<bool(const Event&)>& take_and_go_on) {
  std::optional<End> end;
  bool has_program = false;
  guarded(&system, [&] {
    for (; next_; next_ = recording_.next()) {
      has_program |= std::holds_alternative<Load>(*next_);
      if (!take_and_go_on(*next_)) return;
      if (const auto* last = std::get_if<End>(&*next_)) end = *last;
    }
    if (!has_program)
      throw_usage_error(recording_.name() + " ends before its program had been loaded");
  });
  return end;
}

Replay::Replay(const std::filesystem::path& path)
    : playback_(path),
      world_({.seed = setup().seed, .paths = setup().paths, .threads = 1, .offline = true}) {
  playback_.guarded(nullptr,
                    [&] { player_.emplace(runtime_of(world_).system, setup(), playback_.rows); });
}

Replay::~Replay() = default;

void Replay::prepare_for_time_machine() {
  playback_.refuse_if_of_node();
  Chronicle& chronicle = Chronicle::of(runtime_of(world_));
  chronicle.rows = playback_.rows;
  chronicle.is_replay = true;
}

std::optional<End> Replay::run() {
  Runtime& runtime = runtime_of(world_);
  return playback_.play(runtime.system, [&](const Event& event) {
    player_->play(event);
    runtime.show_effects(world_, [&](const ActionRequest& request) {
      if (!request.errand && on_action) on_action(request);
    });
    return !runtime.is_interrupted();
  });
}

}  // namespace tenet::replay
