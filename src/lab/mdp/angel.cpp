#include "lab/mdp/angel.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "lab/estimate.hpp"

namespace tenet::lab::mdp {

// It thinks when two gains, so weighted, are worth the price of a thought.
struct Angel::Habit {
  double at_once;  // From a better next action.
  double in_time;  // From a plan that does better in the average world.
};

namespace {

constexpr std::size_t habit_count = 6;
using ByHabit = std::array<double, habit_count>;

constexpr std::uint32_t rollouts_between_checks = 16;
// A lead of this many standard errors is no accident.
constexpr double clear_lead = 3;
// The share of the depth that counts as soon.
constexpr double soon_share = 0.2;
constexpr std::size_t remembered_prospects = 1 << 22;

// Thinking against acting, each followed by the habit that has so far suited it best.
class Contest {
 public:
  void add(const ByHabit& thinking, const ByHabit& acting) {
    for (std::size_t i = 0; i < habit_count; ++i) {
      thinking_[i] += thinking[i];
      acting_[i] += acting[i];
      for (std::size_t j = 0; j < habit_count; ++j) leads_[i][j].add(thinking[i] - acting[j]);
    }
  }

  bool favours_thinking() const { return lead().mean() > 0; }
  bool is_clear() const { return std::abs(lead().mean()) >= clear_lead * lead().standard_error(); }

 private:
  const Estimate& lead() const {
    return leads_[std::ranges::max_element(thinking_) - thinking_.begin()]
                 [std::ranges::max_element(acting_) - acting_.begin()];
  }

  ByHabit thinking_{};
  ByHabit acting_{};
  std::array<std::array<Estimate, habit_count>, habit_count> leads_;
};

// Rewards fade out, since a sharp end would cut one choice off just short of a prize.
double weight_at(double step, double end) { return std::clamp(2 * (1 - step / end), 0.0, 1.0); }

}  // namespace

Angel::Angel(const Task& task, Scenes& scenes, Foresight foresight, Dice dice)
    : task_(&task),
      scenes_(&scenes),
      foresight_(foresight),
      dice_(dice),
      average_(task.model.averaged_over(task.steps)) {
  for (std::uint32_t step = 0; step < foresight.depth; ++step)
    weights_.emplace_back(weight_at(step, soon_share * foresight.depth),
                          weight_at(step, foresight.depth));
}

bool Angel::operator()(const Moment& moment) {
  static constexpr Habit habits[habit_count] = {{10, 0},    {2, 0}, {2, 1},
                                                {0.7, 0.3}, {0, 2}, {0, 0}};
  Contest soon;
  Contest in_all;
  for (std::uint32_t rollouts = 1; rollouts <= foresight_.rollouts; ++rollouts) {
    if (prospects_.size() * average_.size() > remembered_prospects) prospects_.clear();
    const Glimpse planned{moment.planned, prospects_of(moment.planned->solution.plan), 0};
    imagine(moment);
    ByHabit sooner[2];
    ByHabit all[2];
    for (const bool thinks : {false, true})
      for (std::size_t i = 0; i < habit_count; ++i)
        std::tie(sooner[thinks][i], all[thinks][i]) =
            play(&planned, moment.place, thinks, habits[i]);
    soon.add(sooner[1], sooner[0]);
    in_all.add(all[1], all[0]);

    if (rollouts % rollouts_between_checks != 0) continue;
    if (in_all.is_clear() ||
        (soon.is_clear() && soon.favours_thinking() == in_all.favours_thinking()))
      return in_all.favours_thinking();
  }
  // If the long run shows no clear difference, it only adds noise to the short run.
  return soon.favours_thinking();
}

const double* Angel::prospects_of(const Plan& plan) {
  std::vector<double>& values = prospects_[plan];
  if (values.empty()) values = totals_by_plan(average_, plan, foresight_.depth / 2);
  return values.data();
}

void Angel::imagine(const Moment& moment) {
  future_.resize(std::min(foresight_.depth, task_->steps - moment.step));
  Scenario scenario = moment.now->scenario;
  for (std::size_t i = 0; i < future_.size(); ++i) {
    Glimpse& glimpse = future_[i];
    if (i == 0 || task_->model.drift(scenario, dice_)) {
      glimpse.scene = scenes_->of(scenario);
      glimpse.prospects = prospects_of(glimpse.scene->solution.plan);
    } else {
      glimpse = future_[i - 1];
    }
    glimpse.luck = dice_.fraction();
  }
}

bool Angel::would_think(const Habit& habit, const Glimpse& now, const Glimpse& planned,
                        StateId place) const {
  if (now.prospects == planned.prospects) return false;
  const auto& [best, values] = now.scene->solution;
  const std::uint32_t action = planned.scene->solution.plan[place];
  double gain = habit.in_time * (now.prospects[place] - planned.prospects[place]);
  if (habit.at_once > 0 && action != best[place])
    gain += habit.at_once *
            (values[place] - now.scene->mdp.worth(place, action, values.data(), task_->discount));
  const double reward_per_step = std::max((1 - task_->discount) * values[place], 0.0);
  return gain > task_->think_cost + task_->think_time * reward_per_step;
}

std::pair<double, double> Angel::play(const Glimpse* planned, StateId place, bool thinks,
                                      const Habit& habit) const {
  double soon = 0;
  double in_all = 0;
  for (std::size_t step = 0; step < future_.size();) {
    const Glimpse& now = future_[step];
    const auto earn = [&, weights = weights_[step]](double reward) {
      soon += weights.first * reward;
      in_all += weights.second * reward;
    };
    if (step == 0 ? thinks : would_think(habit, now, *planned, place)) {
      earn(-task_->think_cost);
      planned = &now;
      step += task_->think_time;
      if (task_->think_time > 0) continue;
    }
    const std::uint32_t action = planned->scene->solution.plan[place];
    earn(now.scene->mdp.mean_reward(place, action));
    place = now.scene->mdp.outcome(place, action, now.luck).to;
    ++step;
  }
  return {soon, in_all};
}

}  // namespace tenet::lab::mdp
