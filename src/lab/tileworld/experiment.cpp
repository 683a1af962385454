// `tenet lab tileworld`: its parameters, and how they become a world and an agent.
#include "lab/refusal.hpp"
#include "lab/sweep.hpp"
#include "lab/tileworld/environment.hpp"
#include "lab/tileworld/figures.hpp"
#include "lab/tileworld/simulation.hpp"

namespace tenet::lab {
namespace tileworld {
namespace {

constexpr double unset = -1;
constexpr std::uint32_t usual_runs = 200;
constexpr int max_open_holes = 1000;

constexpr Parameter parameters[] = {
    {"planning_time", "The price of thinking, in turns: p + 1, but p for angelic, and 0 for 0", 0,
     max_think_turns - 1, 2, Parameter::Kind::Real},
    {"think_turns", "The turns that thinking takes for every policy, in place of that", 0,
     max_think_turns, unset},
    {"dynamism", "The ticks of the world in each turn of the agent", 1, max_dynamism, 20},
    {"grid", "The cells along each side", 2, max_grid, 20},
    {"walls", "The number of walls, each of 2 to 4 cells", 0, max_grid* max_grid, 10},
    {"holes", "The holes at the start", 0, max_open_holes, 4},
    {"gestation_min", "The least ticks from one new hole to the next", 1, max_duration, 60},
    {"gestation_max", "The most", 1, max_duration, 240},
    {"life_min", "The least ticks that a hole lasts", 1, max_duration, 240},
    {"life_max", "The most", 1, max_duration, 960},
    {"score_min", "The least that a hole scores", 1, 10'000, 20},
    {"score_max", "The most", 1, 10'000, 80},
    {"ticks", "The length of a run", 1, max_ticks, 12'000},
    {"samples", "The futures that angelic tries for each choice", 1, 1000, 5},
    {"depth", "The turns that angelic looks ahead", 1, max_depth, 6},
    {"flip_every", "Switch to the flipped values and back, after this many ticks each", 1,
     max_ticks, unset},
    {"flip_planning_time", "The planning time while flipped", 0, max_think_turns - 1, unset,
     Parameter::Kind::Real},
    {"flip_dynamism", "The dynamism while flipped", 1, max_dynamism, unset},
    {"flip_gestation_min", "The least gestation while flipped", 1, max_duration, unset},
    {"flip_gestation_max", "The most", 1, max_duration, unset},
    {"flip_life_min", "The least life while flipped", 1, max_duration, unset},
    {"flip_life_max", "The most", 1, max_duration, unset},
};

// The parameter that gives `name` its value. `prefix` is "flip_" or empty.
std::string source_of(const Point& point, const std::string& prefix, const std::string& name) {
  return point.has(prefix + name) ? prefix + name : name;
}

Range range_of(const Point& point, const std::string& prefix, const std::string& name) {
  const std::string least = source_of(point, prefix, name + "_min");
  const std::string most = source_of(point, prefix, name + "_max");
  if (point[least] > point[most])
    refuse("{} should be at most {}, which is {}, not {}", flag_of(least), flag_of(most),
           point[most], point[least]);
  return {point.whole(least), point.whole(most)};
}

Regime regime_of(const Point& point, const std::string& prefix, const Strategy& strategy) {
  const std::string planning_time = source_of(point, prefix, "planning_time");
  return {range_of(point, prefix, "gestation"), range_of(point, prefix, "life"),
          point.whole(source_of(point, prefix, "dynamism")),
          point.has("think_turns") && planning_time == "planning_time"
              ? point.whole("think_turns")
              : strategy.think_turns(point[planning_time])};
}

Settings settings_of(const Point& point, const Strategy& strategy) {
  const Settings settings{.grid = point.whole("grid"),
                          .walls = point.whole("walls"),
                          .initial_holes = point.whole("holes"),
                          .score = range_of(point, "", "score"),
                          .ticks = point.whole("ticks"),
                          .regime = regime_of(point, "", strategy),
                          .flip_every = point.has("flip_every") ? point.whole("flip_every") : 0,
                          .flipped = regime_of(point, "flip_", strategy)};
  for (const Parameter& parameter : parameters)
    if (parameter.name.starts_with("flip_") && point.has(parameter.name) &&
        settings.flip_every == 0)
      refuse("{} needs --flip-every", flag_of(parameter.name));
  // The agent and a hole need a cell each.
  const int cells = settings.grid * settings.grid;
  if (const int most = (cells - 2) / wall_size.max; settings.walls > most)
    refuse("--walls should be from 0 to {} with --grid {}, not {}", most, settings.grid,
           settings.walls);
  for (const Regime& regime : {settings.regime, settings.flipped})
    if (std::min(regime.life.max / regime.gestation.min, cells) > max_open_holes)
      refuse(
          "--life-max may be at most {0} times --gestation-min, so that at most {0} holes are open",
          max_open_holes);
  return settings;
}

Trial prepare_simulation(Point& point, std::string_view policy) {
  std::optional<Strategy> strategy = Strategy::named(policy);
  if (!strategy)
    refuse(
        "--policy should be cautious, bold, every(N), reactive, adaptive, angelic, boldness_N, "
        "react_any, react_nearer or react_target, not '{}'",
        policy);
  strategy->foresight = {point.whole("samples"), point.whole("depth")};
  const Settings settings = settings_of(point, *strategy);
  point.set("think_turns", settings.regime.think_turns);
  return [settings, chosen = *strategy](std::uint64_t seed) {
    return simulate(settings, chosen, seed).effectiveness();
  };
}

Trial prepare_agent(Point& point, std::string_view policy, const std::string& file) {
  if (policy != "own" && !reconsider::Policy::named(policy))
    refuse(
        "with --agent, --policy should be cautious, bold, every(N), reactive, adaptive or own, "
        "not '{}'",
        policy);
  const Settings settings = settings_of(point, {});
  point.set("think_turns", settings.regime.think_turns);
  return [settings, file, name = std::string(policy == "own" ? "" : policy)](std::uint64_t seed) {
    return host_agent(settings, file, name, seed).effectiveness();
  };
}

void run_figure(const Request& request) {
  std::vector<std::string_view> others{"policy", "csv", "svg", "log_x", "agent"};
  for (const Parameter& parameter : parameters) others.push_back(parameter.name);
  request.exclude("figure", others);
  const auto number = static_cast<int>(request.number({"figure", "", 3, 6}));
  write_figure(number, request.text("out").value_or("."),
               request.has("runs") ? std::optional(request.runs(0)) : std::nullopt,
               request.effort());
}

void run(const Request& request) {
  if (request.has("figure")) return run_figure(request);
  if (request.has("out")) refuse("--out needs --figure; a sweep has --csv and --svg");
  Sweep sweep{"Tileworld", "effectiveness",
              parameters,  "cautious,bold,every(4),reactive,adaptive",
              usual_runs,  prepare_simulation};
  if (const std::optional<std::string> file = request.text("agent")) {
    check_agent(*file);
    sweep.prepare = [file](Point& point, std::string_view policy) {
      return prepare_agent(point, policy, *file);
    };
  }
  sweep.run(request);
}

}  // namespace
}  // namespace tileworld

Experiment tileworld_experiment() {
  std::vector<Option> options = Sweep::options(
      "cautious, bold, every(N), reactive, adaptive (these five); angelic, react_target",
      tileworld::usual_runs);
  options.push_back({"agent", "FILE",
                     "Run this AgentSpeak agent, under each policy; the policy 'own' is its own"});
  options.push_back({"figure", "N", "Redo figure 3, 4, 5 or 6 of van Zee and Icard"});
  options.push_back({"out", "DIR", "Where figureN.csv and figureN.svg go (.)"});
  return {"tileworld", "Compare reconsideration policies in a world of holes that come and go",
          tileworld::parameters, std::move(options), tileworld::run};
}

}  // namespace tenet::lab
