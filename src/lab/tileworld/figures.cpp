#include "lab/tileworld/figures.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "lab/chart.hpp"
#include "lab/experiment.hpp"
#include "lab/table.hpp"
#include "lab/tileworld/simulation.hpp"

namespace tenet::lab::tileworld {
namespace {

constexpr std::uint32_t figure_runs = 1000;
constexpr std::uint32_t angelic_runs = 200;
constexpr Tick plotted_ticks = 12'000;
// The results that the authors archived come from longer runs.
constexpr Tick archived_ticks = 15'000;

// Each of the strategies at each of the values.
struct Block {
  std::vector<std::string_view> strategies;
  std::vector<int> values;
  Tick ticks = plotted_ticks;
};

struct Figure {
  Settings world;
  std::optional<int> planning_time;  // If it has none, that varies, and not the dynamism.
  std::vector<Block> blocks;
};

Figure figure_numbered(int number) {
  if (number <= 4) {
    const std::vector all{1, 4, 8, 13, 20, 32, 51, 80};
    const std::vector archived{8, 13, 20, 32, 51, 80};
    return {{},
            number == 3 ? 2 : 4,
            {{{"angelic"}, {8, 13, 20, 32, 51}},
             {{"bold", "boldness_4", "react_any", "react_nearer", "react_target"}, all},
             {{"bold", "react_any", "react_nearer", "react_target"}, archived, archived_ticks},
             {{"adaptive"}, all},
             {{"adaptive"}, archived, archived_ticks}}};
  }
  const std::vector<std::string_view> strategies{
      "angelic", "bold", "boldness_1", "react_any", "react_nearer", "react_target", "adaptive"};
  if (number == 5)
    return {{.grid = 5, .walls = 1, .regime = {{10, 20}, {10, 20}}},
            2,
            {{strategies, {1, 2, 3, 4, 6, 8}}}};
  return {{.grid = 5, .walls = 1, .regime = {{3, 5}, {5, 8}}},
          std::nullopt,
          {{strategies, {0, 1, 2, 3, 4, 6}}}};
}

struct Mark {
  std::string_view strategy;
  int value;
  Settings settings;
};

Table table_of(int number, const Figure& figure, const std::vector<Mark>& marks,
               const std::vector<Estimate>& estimates) {
  Table table{{"figure", "strategy", "planning_time", "dynamism", "grid", "walls", "gestation_min",
               "gestation_max", "life_min", "life_max", "ticks", "think_turns", "effectiveness",
               "stderr", "runs", "source"},
              {}};
  for (std::size_t i = 0; i < marks.size(); ++i) {
    const auto& [strategy, value, world] = marks[i];
    const auto& [gestation, life, dynamism, think_turns] = world.regime;
    Table::Row row{fmt::to_string(number), std::string(strategy)};
    for (const int setting :
         {figure.planning_time.value_or(value), dynamism, world.grid, world.walls, gestation.min,
          gestation.max, life.min, life.max, world.ticks, think_turns})
      row.push_back(fmt::to_string(setting));
    row.insert(row.end(), {fmt::format("{:.4f}", estimates[i].mean()),
                           fmt::format("{:.4f}", estimates[i].standard_error()),
                           fmt::to_string(estimates[i].count()), "tenet"});
    table.rows.push_back(std::move(row));
  }
  return table;
}

// A strategy is shown under the name that an agent would use for it.
std::string label_of(std::string_view strategy) {
  if (strategy == "angelic") return "angelic (thinks 1 turn faster)";
  if (strategy == "react_target") return "react_target";
  return Strategy::named(strategy)->policy.name();
}

Chart chart_of(int number, const Figure& figure, const std::vector<Mark>& marks,
               const std::vector<Estimate>& estimates) {
  const Settings& world = figure.world;
  Chart chart{
      .title = fmt::format("Tileworld, figure {}", number),
      .subtitle = fmt::format(
          "{0}×{0} cells, a hole every {1} to {2} ticks that lasts {3} to {4}, {5}; 95% intervals",
          world.grid, world.regime.gestation.min, world.regime.gestation.max, world.regime.life.min,
          world.regime.life.max,
          figure.planning_time ? fmt::format("planning time {}", *figure.planning_time)
                               : "dynamism 1"),
      .x = {figure.planning_time ? "dynamism" : "planning time", number <= 4},
      .y = {"effectiveness", false, 0, 1}};
  // From the last, so that the legend starts with adaptive.
  for (std::size_t i = marks.size(); i-- > 0;) {
    if (marks[i].settings.ticks != plotted_ticks) continue;
    const std::string label = label_of(marks[i].strategy);
    auto series = std::ranges::find(chart.series, label, &Chart::Series::name);
    if (series == chart.series.end())
      series =
          chart.series.insert(series, {.name = label, .is_dashed = marks[i].strategy == "angelic"});
    series->samples.insert(series->samples.begin(), {static_cast<double>(marks[i].value),
                                                     estimates[i].mean(), estimates[i].margin()});
  }
  return chart;
}

}  // namespace

void write_figure(int number, const std::string& folder, std::optional<std::uint32_t> runs,
                  Effort effort) {
  const std::string stem = fmt::format("{}/figure{}", folder.empty() ? "." : folder, number);
  prepare_output(stem + ".csv");
  prepare_output(stem + ".svg");
  const Figure figure = figure_numbered(number);
  std::vector<Mark> marks;
  std::vector<Batch> batches;
  for (const Block& block : figure.blocks) {
    for (const std::string_view name : block.strategies) {
      const Strategy strategy = *Strategy::named(name);
      for (const int value : block.values) {
        Settings settings = figure.world;
        settings.ticks = block.ticks;
        settings.regime.dynamism = figure.planning_time ? value : 1;
        settings.regime.think_turns = strategy.think_turns(figure.planning_time.value_or(value));
        marks.push_back({name, value, settings});
        batches.push_back(
            {[=](std::uint64_t seed) { return simulate(settings, strategy, seed).effectiveness(); },
             runs.value_or(strategy.is_angelic ? angelic_runs : figure_runs)});
      }
    }
  }
  const std::vector<Estimate> estimates = measure(batches, effort);
  write_output(stem + ".csv", table_of(number, figure, marks, estimates).as_csv());
  write_output(stem + ".svg", chart_of(number, figure, marks, estimates).as_svg());
  write_output("-", fmt::format("wrote {0}.csv and {0}.svg\n", stem));
}

}  // namespace tenet::lab::tileworld
