#include <iostream>
#include <tenet/world.hpp>

int main() {
  tenet::World world({.virtual_clock = true});

  world.on_action([](tenet::World& self, const tenet::Action& action) {
    if (action.name == "measure") {
      self.finish(action, {.result = "measure(17)"});
    } else {
      self.finish(action, {.succeeded = false, .message = "no such device"});
    }
  });

  world.add_agent("thermostat", R"(
    +window(open) <- !regulate.
    +!regulate <- measure(T); +temperature(T); if (T < 20) { heat }.
    -!regulate[error_msg(Why)] <- .print("cannot heat: ", Why).
  )");
  world.add_belief("thermostat", "window(open)");
  world.run();

  for (const tenet::Solution& answer : world.query("thermostat", "temperature(T)"))
    std::cout << answer.text << '\n';
  return world.exit_status();
}
