#include <tenet/tenet.hpp>

struct Corridor : tenet::Environment {
  void start(const tenet::List& /*arguments*/) override { set_percepts({"at(0)", "door(2)"}); }

  tenet::ActionOutcome act(const tenet::Action& action) override {
    if (action.name != "forward") return Environment::act(action);
    remove_percepts("at(_)");
    add_percept(tenet::Literal("at", {++place}));
    return {.takes = std::chrono::seconds(1)};
  }

  int place = 0;
};

int main() {
  tenet::World world({.virtual_clock = true});
  world.set_environment(std::make_shared<Corridor>());
  world.add_agent("robot", R"(
    !leave.
    +!leave : at(X) & door(X) <- .print("out at ", X).
    +!leave <- forward; !leave.
  )");
  world.run();
  return world.exit_status();
}
