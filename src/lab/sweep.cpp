#include "lab/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "lab/chart.hpp"
#include "lab/refusal.hpp"
#include "lab/table.hpp"

namespace tenet::lab {
namespace {

constexpr std::size_t max_policies = 32;
constexpr std::size_t max_lines = 24;

struct Dimension {
  std::string_view name;
  std::vector<double> values;
};

struct Outcome {
  Point point;
  std::string_view policy;
  Estimate estimate;
};

std::string in_words(std::string_view name) {
  std::string words(name);
  std::ranges::replace(words, '_', ' ');
  return words;
}

// One sweep, from the request to the reports.
class Survey {
 public:
  Survey(const Sweep& sweep, const Request& request)
      : sweep_(sweep),
        request_(request),
        runs_(request.runs(sweep.usual_runs)),
        effort_(request.effort()),
        policy_list_(request.text("policy").value_or(std::string(sweep.usual_policies))),
        policies_(split_list(policy_list_)),
        points_{Point(sweep.parameters)} {
    if (policies_.size() > max_policies) refuse("--policy names more than {}", max_policies);
    for (const std::string_view policy : policies_)
      if (std::ranges::count(policies_, policy) > 1) refuse("--policy names '{}' twice", policy);
    for (const Parameter& parameter : sweep.parameters)
      if (const auto typed = request.text(parameter.name))
        add({parameter.name, parameter.parse(*typed)});
  }

  void check_chart() const {
    if (swept_.empty()) refuse("--svg needs a parameter with several values, such as 1,2,4");
    const Dimension& across = longest();
    if (const std::size_t lines = points_.size() / across.values.size() * policies_.size();
        lines > max_lines)
      refuse("--svg can show {} lines, and this sweep has {}", max_lines, lines);
    if (request_.has("log_x") && std::ranges::min(across.values) <= 0)
      refuse("--log-x needs every value of {} to be above 0", flag_of(across.name));
  }

  std::vector<Batch> prepare() {
    std::vector<Batch> batches;
    for (const Point& point : points_) {
      for (const std::string_view policy : policies_) {
        outcomes_.push_back({point, policy, {}});
        batches.push_back({sweep_.prepare(outcomes_.back().point, policy), runs_});
      }
    }
    return batches;
  }

  void run(const std::vector<Batch>& batches) {
    const std::vector<Estimate> estimates = measure(batches, effort_);
    for (std::size_t i = 0; i < estimates.size(); ++i) outcomes_[i].estimate = estimates[i];
  }

  Table summary() const {
    Table table;
    for (const Dimension& dimension : swept_) table.header.emplace_back(dimension.name);
    table.header.insert(table.header.end(), {"policy", std::string(sweep_.score), "±95%"});
    for (const auto& [point, policy, estimate] : outcomes_) {
      Table::Row& row = table.rows.emplace_back();
      for (const Dimension& dimension : swept_)
        row.push_back(fmt::to_string(point[dimension.name]));
      row.insert(row.end(), {std::string(policy), fmt::format("{:.4f}", estimate.mean()),
                             fmt::format("{:.4f}", estimate.margin())});
    }
    return table;
  }

  // With all that is needed to repeat a row.
  Table record() const {
    Table table{{"policy"}, {}};
    for (const Parameter& parameter : sweep_.parameters) table.header.emplace_back(parameter.name);
    table.header.insert(table.header.end(),
                        {std::string(sweep_.score), "stderr", "low95", "high95", "runs", "seed"});
    for (const auto& [point, policy, estimate] : outcomes_) {
      Table::Row& row = table.rows.emplace_back(1, std::string(policy));
      for (const Parameter& parameter : sweep_.parameters)
        row.push_back(point.has(parameter.name) ? fmt::to_string(point[parameter.name]) : "");
      for (const double value :
           {estimate.mean(), estimate.standard_error(), estimate.mean() - estimate.margin(),
            estimate.mean() + estimate.margin()})
        row.push_back(fmt::format("{:.6g}", value));
      row.insert(row.end(), {fmt::to_string(runs_), fmt::to_string(effort_.seed)});
    }
    return table;
  }

  Chart chart() const {
    const std::string_view across = longest().name;
    Chart chart{.title = sweep_.title,
                .subtitle = fmt::format("{}{} runs a point, with 95% intervals", settings_, runs_),
                .x = {in_words(across), request_.has("log_x")},
                .y = {in_words(sweep_.score)}};
    for (const auto& [point, policy, estimate] : outcomes_) {
      std::string name(policy);
      for (const Dimension& other : swept_)
        if (other.name != across)
          name += fmt::format(", {} {}", in_words(other.name), point[other.name]);
      auto series = std::ranges::find(chart.series, name, &Chart::Series::name);
      if (series == chart.series.end()) series = chart.series.insert(series, {.name = name});
      series->samples.push_back({point[across], estimate.mean(), estimate.margin()});
    }
    return chart;
  }

 private:
  void add(Dimension dimension) {
    if (points_.size() * dimension.values.size() > max_points)
      refuse("with {}, the sweep has more than {} points", flag_of(dimension.name), max_points);
    std::vector<Point> points;
    for (const Point& point : points_)
      for (const double value : dimension.values)
        points.emplace_back(point).set(dimension.name, value);
    points_ = std::move(points);
    if (dimension.values.size() > 1)
      swept_.push_back(std::move(dimension));
    else
      settings_ += fmt::format("{} {}, ", in_words(dimension.name), dimension.values.front());
  }

  const Dimension& longest() const {
    return *std::ranges::max_element(swept_, {}, [](auto& each) { return each.values.size(); });
  }

  const Sweep& sweep_;
  const Request& request_;
  std::uint32_t runs_;
  Effort effort_;
  std::string policy_list_;
  std::vector<std::string_view> policies_;
  std::vector<Point> points_;
  std::vector<Dimension> swept_;
  std::string settings_;  // The parameters that were given one value.
  std::vector<Outcome> outcomes_;
};

}  // namespace

std::vector<Option> Sweep::options(std::string_view policies, std::uint32_t usual_runs) {
  return {{"policy", "A,B", fmt::format("The policies to compare: {}", policies)},
          {"runs", "N", fmt::format("Runs of each policy at each point ({})", usual_runs)},
          {"seed", "N", "The same seed gives the same results (0)"},
          {"threads", "N", "Changes the speed, never the results (one for each core)"},
          {"csv", "FILE", "Write the results as CSV; - is standard output"},
          {"svg", "FILE", "Plot the results against the parameter with the most values"},
          {"log_x", "", "Give that parameter a logarithmic axis"}};
}

void Sweep::run(const Request& request) const {
  Survey survey(*this, request);
  const std::optional<std::string> csv = request.text("csv");
  const std::optional<std::string> svg = request.text("svg");
  if (svg) survey.check_chart();
  if (!svg && request.has("log_x")) refuse("--log-x needs --svg");
  if (csv && csv == svg) refuse("--csv and --svg name the same file");
  const std::vector<Batch> batches = survey.prepare();
  if (csv) prepare_output(*csv);
  if (svg) prepare_output(*svg);

  survey.run(batches);
  if (csv != "-" && svg != "-") write_output("-", survey.summary().as_text());
  if (csv) write_output(*csv, survey.record().as_csv());
  if (svg) write_output(*svg, survey.chart().as_svg());
}

}  // namespace tenet::lab
