// With a project as its argument, this program runs the agents itself. With none, it is only their
// environment, and `tenet` runs them.
#include <iostream>

#include "floor.hpp"

int main(int argc, char** argv) {
  const auto floor = std::make_shared<Floor>();
  if (argc < 2) return tenet::serve_environment(*floor);
  try {
    tenet::World world({.virtual_clock = true});
    world.set_environment(floor);
    world.load(argv[1]);
    world.run();
    return world.exit_status();
  } catch (const tenet::Error& error) {
    std::cerr << error.what();
    return 2;
  }
}
