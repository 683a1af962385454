#include "lab/mdp/optimum.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <numeric>

#include "lab/refusal.hpp"

namespace tenet::lab::mdp {
namespace {

constexpr std::size_t max_scenarios = 10'000;
constexpr std::size_t max_arcs = 4'000'000;  // In all scenarios together.
constexpr std::size_t max_choices = 50'000'000;

using Matrix = std::vector<std::vector<double>>;

// The chance of each level of a feature, some steps after each other.
Matrix chances_after(const Feature& feature, std::uint32_t steps) {
  const std::size_t levels = feature.levels();
  Matrix chances(levels, std::vector<double>(levels));
  for (std::size_t from = 0; from < levels; ++from) {
    chances[from][from] = 1;
    for (std::uint32_t step = 0; step < steps; ++step)
      chances[from] = feature.spread(chances[from]);
  }
  return chances;
}

// Turns values for each scenario into what they are expected to be some steps before. Features are
// independent, so it takes one at a time, and never needs a matrix over whole scenarios.
class Forecast {
 public:
  Forecast(const Model& model, std::uint32_t steps, std::size_t values_per_scenario)
      : values_per_scenario_(values_per_scenario) {
    for (const Feature& feature : model.features)
      matrices_.push_back(chances_after(feature, steps));
  }

  std::vector<double> operator()(std::vector<double> values) const {
    std::vector<double> mixed;
    std::size_t block = values_per_scenario_;
    for (const Matrix& chances : matrices_) {
      const std::size_t levels = chances.size();
      mixed.assign(values.size(), 0);
      for (std::size_t first = 0; first < values.size(); first += block * levels)
        for (std::size_t from = 0; from < levels; ++from)
          for (std::size_t to = 0; to < levels; ++to)
            if (const double chance = chances[from][to]; chance > 0)
              for (std::size_t i = first; i < first + block; ++i)
                mixed[from * block + i] += chance * values[to * block + i];
      values.swap(mixed);
      block *= levels;
    }
    return values;
  }

 private:
  std::size_t values_per_scenario_;
  std::vector<Matrix> matrices_;
};

[[noreturn]] void refuse_size(std::size_t limit, std::string_view what) {
  refuse("this MDP is too large to solve exactly: it has more than {} {}", limit, what);
}

}  // namespace

Optimum::Catalogue::Catalogue(const Task& task) : places(task.model.states.size()) {
  const Model& model = task.model;
  std::size_t count = 1;
  for (const Feature& feature : model.features) {
    strides.push_back(count);
    if ((count *= feature.levels()) > max_scenarios) refuse_size(max_scenarios, "scenarios");
  }

  std::map<Plan, std::size_t> numbers;
  Scenario scenario(strides.size());
  for (std::size_t number = 0; number < count; ++number) {
    for (std::size_t i = 0; i < strides.size(); ++i)
      scenario[i] = number / strides[i] % model.features[i].levels();
    const Mdp& mdp = mdps.emplace_back(model.in(scenario));
    if (mdp.arc_count() * count > max_arcs) refuse_size(max_arcs, "outcomes in all its scenarios");
    const auto [entry, is_new] =
        numbers.emplace(iterate_values(mdp, task.discount).plan, plans.size());
    if (is_new) plans.push_back(entry->first);
    plan_of.push_back(entry->second);
    if (index(count, 0, 0) * task.steps > max_choices)
      refuse_size(max_choices, "combinations of step, scenario, plan and state");
  }
}

std::size_t Optimum::Catalogue::number_of(const Scenario& scenario) const {
  return std::inner_product(scenario.begin(), scenario.end(), strides.begin(), std::size_t{0});
}

void Optimum::check_size(const Task& task) { [[maybe_unused]] const Catalogue all(task); }

Optimum::Optimum(const Task& task) : catalogue_(task), gains_(catalogue_.size() * task.steps) {
  const Catalogue& all = catalogue_;
  const Forecast one_step(task.model, 1, all.index(1, 0, 0));
  const Forecast one_thought(task.model, task.think_time, all.index(1, 0, 0));
  const std::size_t scenarios = all.mdps.size();

  std::vector<double> values(all.size());  // Of the step after this one.
  // What follows a thought, by scenario and place, for each step at which one could now be ending.
  std::deque<std::vector<double>> thoughts(task.think_time,
                                           std::vector<double>(scenarios * all.places));
  for (std::uint32_t step = task.steps; step-- > 0;) {
    const std::vector<double> later = one_step(values);
    const auto acting = [&](std::size_t scenario, std::size_t plan, StateId place) {
      return all.mdps[scenario].worth(place, all.plans[plan][place],
                                      &later[all.index(scenario, plan, 0)], 1);
    };
    if (!thoughts.empty()) {
      const std::vector<double> ending = task.think_time == 1 ? later : one_thought(values);
      thoughts.pop_back();
      std::vector<double>& fresh = thoughts.emplace_front();
      for (std::size_t scenario = 0; scenario < scenarios; ++scenario)
        std::copy_n(&ending[all.index(scenario, all.plan_of[scenario], 0)], all.places,
                    std::back_inserter(fresh));
    }

    for (std::size_t scenario = 0; scenario < scenarios; ++scenario) {
      for (StateId place = 0; place < all.places; ++place) {
        const double if_thinking =
            (thoughts.empty() ? acting(scenario, all.plan_of[scenario], place)
                              : thoughts.back()[scenario * all.places + place]) -
            task.think_cost;
        for (std::size_t plan = 0; plan < all.plans.size(); ++plan) {
          const double if_acting = acting(scenario, plan, place);
          const std::size_t index = all.index(scenario, plan, place);
          values[index] = std::max(if_acting, if_thinking);
          gains_[step * all.size() + index] = static_cast<float>(if_thinking - if_acting);
        }
      }
    }
  }
  const std::size_t first = all.number_of(task.model.first_scenario());
  total_ = values[all.index(first, all.plan_of[first], task.model.start)];
}

double Optimum::gain_from_thinking(const Moment& moment) const {
  const Catalogue& all = catalogue_;
  const std::size_t plan = all.plan_of[all.number_of(moment.planned->scenario)];
  return gains_[moment.step * all.size() +
                all.index(all.number_of(moment.now->scenario), plan, moment.place)];
}

double Optimum::share_reached(Run& run, const Reconsiderer& thinks) const {
  if (total_ <= 0) refuse("a share needs an optimum above 0, and this MDP's is {:g}", total_);
  double lost = 0;
  run.finish([&](const Moment& moment) {
    const bool choice = thinks(moment);
    const double gain = gain_from_thinking(moment);
    lost += std::max(choice ? -gain : gain, 0.0);
    return choice;
  });
  return 1 - lost / total_;
}

}  // namespace tenet::lab::mdp
