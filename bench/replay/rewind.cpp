// Runs a project on the real clock and one thread, in one of the ways that `measure` compares.
//
//   plain PROJECT           with nothing attached
//   unopened PROJECT        with a time machine that nobody uses
//   record PROJECT FILE     with a recorder
//   live PROJECT            then jumps about in it, and prints the steps and each jump's time
//   replay FILE             the same for a recording
#include <fmt/format.h>

#include <random>

#include "replay/recorder.hpp"
#include "replay/replay.hpp"
#include "replay/time_machine.hpp"
#include "runtime/runtime.hpp"

namespace {

using namespace tenet;
using replay::Step;
using replay::TimeMachine;
using Steady = std::chrono::steady_clock;

constexpr int jumps = 20;

double milliseconds_since(Steady::time_point start) {
  return std::chrono::duration<double, std::milli>(Steady::now() - start).count();
}

void let_it_rest(World& world) {
  while (world.poll().pause.count() == 0) continue;
}

// Prints the steps, the time that it works once it is paused, and the time of each jump.
void jump_about(World& world, TimeMachine& machine) {
  machine.pause();
  const auto paused = Steady::now();
  let_it_rest(world);
  fmt::print("{} {}", machine.last(), milliseconds_since(paused));
  std::mt19937_64 random(1);  // NOLINT(cert-msc51-cpp): every run makes the same jumps.
  for (int i = 0; i < jumps; ++i) {
    const auto start = Steady::now();
    machine.seek(machine.first() + random() % (machine.last() - machine.first()));
    machine.view();
    fmt::print(" {}", milliseconds_since(start));
    let_it_rest(world);
  }
  fmt::print("\n");
}

// Like the command, it frees nothing at the end.
[[noreturn]] void leave() {
  std::fflush(stdout);
  std::_Exit(0);
}

[[noreturn]] void run(std::string_view way, const std::string& path, const std::string& file) {
  if (way == "replay") {
    replay::Replay replay(path);
    replay.prepare_for_time_machine();
    TimeMachine machine(replay.world());
    replay.run();
    jump_about(replay.world(), machine);
    leave();
  }
  World world({.threads = 1});
  world.define_action("work", [](const Action& /*action*/) {});
  std::optional<replay::Recorder> recorder;
  std::optional<TimeMachine> machine;
  if (way == "record") recorder.emplace(file, replay::Chronicle::of(runtime_of(world)), nullptr);
  if (way == "unopened" || way == "live") machine.emplace(world);
  world.load(path);
  world.run();
  if (recorder) recorder->close({});
  if (way == "live") jump_about(world, *machine);
  leave();
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc >= 3) run(argv[1], argv[2], argc > 3 ? argv[3] : "");
    std::fputs("usage: rewind WAY PATH [FILE]\n", stderr);
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
  }
  return 2;
}
