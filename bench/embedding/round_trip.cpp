// Each action of the agent brings the next percept, which brings its next action.
#include <chrono>
#include <iostream>
#include <tenet/tenet.hpp>

namespace {

using Clock = std::chrono::steady_clock;

class Echo : public tenet::Environment {
 public:
  void start(const tenet::List& arguments) override {
    trips_ = arguments.at(0).integer();
    show(1);
  }

  // The first half is to warm up.
  tenet::ActionOutcome act(const tenet::Action& action) override {
    const int trip = action[0].integer();
    if (trip == trips_) began_ = Clock::now();
    if (trip < 2 * trips_) {
      show(trip + 1);
    } else {
      std::cout << "seconds " << std::chrono::duration<double>(Clock::now() - began_).count()
                << '\n';
      add_percept("done");
    }
    return {};
  }

 private:
  void show(int trip) { set_percepts({tenet::Literal("tick", {trip})}); }

  int trips_ = 0;
  Clock::time_point began_;
};

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  const auto echo = std::make_shared<Echo>();
  if (argc < 2) return tenet::serve_environment(*echo);
  tenet::World world;
  world.set_environment(echo);
  world.load(argv[1]);
  world.run();
  return world.exit_status();
}
