#include "lab/mdp/observer.hpp"

#include <algorithm>
#include <limits>

namespace tenet::lab::mdp {
namespace {

// The intention is what the plan will most likely do in this many steps.
constexpr std::uint32_t outlook = 10;

const Mdp::Arc& likeliest(const Mdp& mdp, StateId state, std::uint32_t action) {
  return *std::ranges::max_element(mdp.arcs(state, action), {}, &Mdp::Arc::chance);
}

void notice_changes(const Moment& moment, reconsider::Situation& situation) {
  situation.has_changed = moment.now->scenario != moment.planned->scenario;
  if (!situation.has_changed) return;
  const Mdp& before = moment.planned->mdp;
  const Mdp& now = moment.now->mdp;

  double prize = -std::numeric_limits<double>::infinity();
  StateId place = moment.place;
  for (std::uint32_t step = 0; step < outlook; ++step) {
    const std::uint32_t action = moment.planned->solution.plan[place];
    const Mdp::Arc& meant = likeliest(before, place, action);
    const Mdp::Arc& actual = likeliest(now, place, action);
    situation.has_lapsed |= actual.to != meant.to || actual.reward < meant.reward;
    prize = std::max(prize, actual.reward);
    place = meant.to;
  }
  for (StateId state = 0; state < now.size(); ++state)
    for (std::uint32_t action = 0; action < now.actions_in(state); ++action)
      situation.has_better_option |= likeliest(now, state, action).reward >
                                     std::max(prize, likeliest(before, state, action).reward);
}

}  // namespace

Observer::Observer(const Task& task, reconsider::Policy policy)
    : task_(&task), policy_(policy), changed_at_(task.model.features.size()) {}

bool Observer::operator()(const Moment& moment) {
  reconsider::Situation situation{.actions = actions_, .chooses_freely = true};
  notice_changes(moment, situation);
  if (policy_.learns()) {
    learn(moment);
    situation.current = {by_plan_[moment.place], outlook, 1.0 * (moment.step - planned_at_)};
    situation.candidate = situation.current;
    if (situation.has_changed)
      situation.candidate = {at_best_[moment.place], outlook,
                             1.0 * (moment.step - last_change_at_)};
  }

  const bool thinks = policy_.decide(situation, experience_).thinks;
  if (thinks) {
    actions_ = 0;
    planned_at_ = moment.step;
    experience_.thought(task_->think_time, task_->think_cost);
  }
  if (!thinks || task_->think_time == 0) {
    ++actions_;
    experience_.worked(1, 1);
  }
  return thinks;
}

// Each level of a feature is an option, which lasts until the feature leaves it.
void Observer::learn(const Moment& moment) {
  for (std::size_t i = 0; last_.now && i < changed_at_.size(); ++i) {
    if (moment.now->scenario[i] == last_.now->scenario[i]) continue;
    experience_.option_vanished(moment.step - changed_at_[i]);
    changed_at_[i] = last_change_at_ = moment.step;
  }
  if (moment.now != last_.now) at_best_ = totals_at_best(moment.now->mdp, outlook);
  if (moment.now != last_.now || moment.planned != last_.planned)
    by_plan_ = totals_by_plan(moment.now->mdp, moment.planned->solution.plan, outlook);
  last_ = moment;
}

}  // namespace tenet::lab::mdp
