#include <iostream>
#include <tenet/tenet.hpp>

int main() {
  tenet::World world;
  world.define_action("heat", [](const tenet::Action& action) {
    std::cout << "heating the " << action[0] << '\n';
  });
  world.add_agent("thermostat", "+temperature(Room, T) : T < 20 <- heat(Room).");
  world.add_belief("thermostat", "temperature(kitchen, 17)");
  world.run();
  return world.exit_status();
}
