// Runs the program from which the compiler learns what the engine usually does.
#include <cstdio>
#include <filesystem>

#include "tenet/tenet.hpp"

namespace {

// Couriers go round a ring of houses, and see only the one that they are at.
class Street : public tenet::Environment {
  void start(const tenet::List& /*arguments*/) override {
    for (const std::string& courier : agents()) show(courier, 0);
  }

  tenet::ActionOutcome act(const tenet::Action& action) override {
    if (action.name == "walk") show(action.agent, (action[0].integer() + 1) % 9);
    if (action.name == "ring") set_percepts({tenet::Literal("rung", {++rings_})});
    return {.succeeded = action.name != "ring" || rings_ % 50 != 0};
  }

  void show(const std::string& courier, int house) {
    remove_percepts(courier, tenet::Literal("at", {tenet::Variable()}));
    add_percept(courier, tenet::Literal("at", {house}));
  }

  int rings_ = 0;
};

void deliver_post(const tenet::Options& options, std::uint32_t couriers) {
  tenet::World world(options);
  world.set_environment(std::make_shared<Street>());
  world.define_action("stamp", [](const tenet::Action& /*action*/) {});
  world.add_agents("courier", R"(
    !round(20000).
    +!round(0).
    +!round(N) : at(House) <- walk(House); ring; !round(N - 1).
    -!round(N) <- !round(N - 1).
    +at(House) <- stamp(letter, House).)",
                   couriers);
  world.run();
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const tenet::Options options{.virtual_clock = true, .threads = 1};
  try {
    // Reading and compiling count too.
    for (int i = 0; i < 300; ++i) tenet::World(options).load(argv[1]);

    for (const std::uint32_t couriers : {1, 3}) deliver_post(options, couriers);

    tenet::World market(options);
    market.load(std::filesystem::path(argv[1]).replace_filename("market.jcm"));
    market.run();

    tenet::World world(options);
    world.on_output([](const tenet::Output& /*line*/) {});
    world.load(argv[1]);
    if (world.run() == tenet::Ending::Stopped) return world.exit_status();
    std::fputs("the training program did not run to its end\n", stderr);
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
  }
  return 1;
}
