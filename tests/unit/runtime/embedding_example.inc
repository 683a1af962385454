#include <iostream>
#include <tenet/tenet.hpp>

int main() {
  tenet::World world({.virtual_clock = true});

  world.define_action("measure", [](const tenet::Action& action) {
    return tenet::ActionOutcome{.result = tenet::Literal("measure", {action[0], 17})};
  });
  world.define_action("heat", [](const tenet::Action& /*action*/) {
    throw std::runtime_error("the boiler is off");
  });

  world.add_agent("thermostat", R"(
    +window(Room, open) <- !regulate(Room).
    +!regulate(Room) <- measure(Room, T); +temperature(Room, T); if (T < 20) { heat }.
    -!regulate(_)[error_msg(Why)] <- .print("cannot heat: ", Why).
  )");
  world.add_belief("thermostat", "window(kitchen, open)");
  world.run();

  for (const tenet::Solution& found : world.query("thermostat", "temperature(Room, T)"))
    std::cout << found["Room"] << " is at " << found["T"].number() << '\n';
  return world.exit_status();
}
