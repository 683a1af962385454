#include "lab/tileworld/environment.hpp"

#include <fmt/format.h>

#include <cmath>
#include <deque>
#include <set>
#include <utility>

#include "lab/refusal.hpp"
#include "tenet/world.hpp"

namespace tenet::lab::tileworld {
namespace {

using TickLength = std::chrono::milliseconds;

class Environment {
 public:
  Environment(const Settings& settings, std::uint64_t seed)
      : arena_(settings, seed), walker_(arena_), world_({.virtual_clock = true, .seed = seed}) {
    world_.on_output([](const Output& output) { fmt::print(stderr, "{}", output.formatted); });
    // The warnings about its source have been shown once already.
    world_.on_diagnostic([](const Diagnostic& problem) {
      if (problem.code == "goal-failed" || problem.code == "run-time")
        refuse("the agent went wrong:\n{}", problem.text);
    });
    world_.on_action([this](World& world, const Action& action) {
      requests_.push_back(action);
      world.interrupt();
    });
  }

  Result run(const std::string& file, const std::string& policy) {
    world_.load(file);
    agent_ = world_.agents().front();
    if (!policy.empty()) world_.reconsider(agent_, policy);
    show();
    while (walker_.now < arena_.settings.ticks) {
      const int turn = arena_.settings.regime_at(walker_.now).dynamism;
      if (requests_.empty() && world_.run(TickLength(turn)) == Ending::Stopped) break;
      if (!requests_.empty()) {
        carry_out(requests_.front());
        requests_.pop_front();
        continue;
      }
      walker_.now += turn;
      has_just_thought_ = false;
      show();
    }
    walker_.board.advance(arena_, arena_.settings.ticks - 1, *this);
    return {.earned = walker_.board.earned(), .offered = walker_.board.offered()};
  }

  void spawned(const Hole& /*hole*/) {}
  void expired(const Hole& /*hole*/) {}
  void filled(const Hole& hole) { filled_.push_back(hole); }

 private:
  void carry_out(const Action& action) {
    if (action.name == "think" && action.arguments.empty()) {
      // As in the simulator, the choice rests on what was known when the thinking began.
      think();
      catch_up();
      return world_.finish(action);
    }
    if (action.name != "step" || action.arguments.size() != 2)
      refuse("the Tileworld has the actions think and step(X, Y), not {}", action.text());
    const Cell cell = cell_at(action.arguments[0], action.arguments[1]);
    if (cell == no_cell || arena_.terrain.distance(walker_.board.agent(), cell) <= 0) {
      walker_.destination = no_cell;
      walker_.act(arena_, *this);
      show();
      return world_.finish(action, {.succeeded = false, .message = "no way leads there"});
    }
    const Tick start = walker_.now;
    if (std::exchange(walker_.destination, cell) != cell && !has_just_thought_) think();
    if (walker_.now == start) {
      walker_.act(arena_, *this);
      has_just_thought_ = false;
    }
    show();
    world_.finish(action);
  }

  void think() {
    const Regime& regime = arena_.settings.regime_at(walker_.now);
    walker_.now += regime.think_turns * regime.dynamism;
    has_just_thought_ = true;
    if (++thoughts_ > std::int64_t{100} * (walker_.now + 1))
      refuse("the agent keeps thinking, which takes no time here, and never moves");
  }

  // `no_cell` unless they name an open cell.
  Cell cell_at(const Value& x, const Value& y) const {
    const auto coordinate = [this](const Value& value) {
      const double number = value.is<double>() ? value.number() : -1;
      const bool fits =
          number >= 0 && number < arena_.settings.grid && number == std::trunc(number);
      return fits ? static_cast<int>(number) : -1;
    };
    const Cell cell = arena_.terrain.cell_at(coordinate(x), coordinate(y));
    return arena_.terrain.is_open(cell) ? cell : no_cell;
  }

  void catch_up() {
    walker_.board.advance(arena_, std::min(walker_.now, arena_.settings.ticks - 1), *this);
    world_.advance(
        std::max<std::chrono::microseconds>(TickLength(walker_.now) - world_.elapsed(), {}));
  }

  // No two holes have both their birth and their cell in common.
  static std::int64_t id_of(const Hole& hole) {
    return std::int64_t{hole.born} * 100'000 + hole.cell;
  }

  void show() {
    catch_up();
    const Terrain& terrain = arena_.terrain;
    for (const Hole& hole : std::exchange(filled_, {}))
      world_.add_belief(agent_, fmt::format("filled({})", id_of(hole)));
    std::set<std::string> percepts;
    for (const Hole& hole : walker_.board.holes())
      percepts.insert(fmt::format("hole({},{},{},{})", id_of(hole), terrain.x_of(hole.cell),
                                  terrain.y_of(hole.cell), hole.score));
    for (const std::string& percept : holes_shown_)
      if (!percepts.contains(percept)) world_.remove_belief(agent_, percept);
    const Cell place = walker_.board.agent();
    const std::string at = fmt::format("at({},{})", terrain.x_of(place), terrain.y_of(place));
    if (at != place_shown_) {
      // The new place comes first, so that there is no moment without one.
      world_.add_belief(agent_, at);
      if (!place_shown_.empty()) world_.remove_belief(agent_, place_shown_);
      place_shown_ = at;
    }
    for (const std::string& percept : percepts)
      if (!holes_shown_.contains(percept)) world_.add_belief(agent_, percept);
    holes_shown_ = std::move(percepts);
  }

  Arena arena_;
  Walker walker_;
  World world_;
  std::string agent_;
  std::deque<Action> requests_;
  std::vector<Hole> filled_;
  std::set<std::string> holes_shown_;
  std::string place_shown_;
  bool has_just_thought_ = false;
  std::int64_t thoughts_ = 0;
};

}  // namespace

void check_agent(const std::string& file) {
  if (!file.ends_with(".asl")) refuse("--agent should be an .asl file, not '{}'", file);
  World world({.virtual_clock = true});
  world.on_action([](World& /*world*/, const Action& /*action*/) {});
  world.load(file);
}

Result host_agent(const Settings& settings, const std::string& file, const std::string& policy,
                  std::uint64_t seed) {
  return Environment(settings, seed).run(file, policy);
}

}  // namespace tenet::lab::tileworld
