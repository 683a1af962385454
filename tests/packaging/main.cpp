// A user's program: `robot PROGRAM [STORE]`.
#include <iostream>
#include <tenet/tenet.hpp>

int main(int argc, char** argv) {
  try {
    tenet::Options options;
    if (argc > 2) options.state = tenet::StateOptions{argv[2]};
    tenet::World world(options);
    world.define_action("beep", [](const tenet::Action& /*action*/) { std::cout << "beep\n"; });
    world.load(argv[1]);
    world.run();
    world.close();
    return world.exit_status();
  } catch (const tenet::Error& error) {
    std::cout << error.what();
    return 2;
  }
}
