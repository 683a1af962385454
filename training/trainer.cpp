// Runs the program from which the compiler learns what the engine usually does.
#include <cstdio>

#include "tenet/world.hpp"

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const tenet::Options options{.virtual_clock = true, .threads = 1};
  try {
    // Reading and compiling count too.
    for (int i = 0; i < 300; ++i) tenet::World(options).load(argv[1]);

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
