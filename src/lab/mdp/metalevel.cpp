#include "lab/mdp/metalevel.hpp"

namespace tenet::lab::mdp {
namespace {

constexpr std::size_t remembered_bytes = 32 << 20;

}  // namespace

SharedScene Scenes::of(const Scenario& scenario) {
  if (const auto found = known_.find(scenario); found != known_.end()) return found->second;
  if (bytes_ > remembered_bytes) {
    known_.clear();
    bytes_ = 0;
  }
  Mdp mdp = task_->model.in(scenario);
  bytes_ += sizeof(Scene) + 2 * (scenario.size() + mdp.arc_count() * sizeof(Mdp::Arc));
  Solution solution = iterate_values(mdp, task_->discount);
  return known_[scenario] =
             std::make_shared<const Scene>(Scene{scenario, std::move(mdp), std::move(solution)});
}

Run::Run(const Task& task, std::uint64_t seed)
    : task_(&task),
      scenes_(task),
      dice_(seed),
      scenario_(task.model.first_scenario()),
      moment_{0, task.model.start, scenes_.of(scenario_), scenes_.of(scenario_)},
      luck_(dice_.fraction()) {}

double Run::finish(const Reconsiderer& thinks) {
  while (!is_over()) advance(thinks(moment_));
  return earned_;
}

void Run::advance(bool thinks) {
  if (thinks) {
    earned_ -= task_->think_cost;
    moment_.planned = moment_.now;
    for (std::uint32_t i = 0; i < task_->think_time && !is_over(); ++i) pass_step();
  }
  if (!thinks || task_->think_time == 0) act();
  if (scenario_ != moment_.now->scenario) moment_.now = scenes_.of(scenario_);
}

void Run::act() {
  const Mdp::Arc& arc = moment_.now->mdp.outcome(moment_.place, moment_.action(), luck_);
  earned_ += arc.reward;
  moment_.place = arc.to;
  pass_step();
}

void Run::pass_step() {
  ++moment_.step;
  task_->model.drift(scenario_, dice_);
  luck_ = dice_.fraction();
}

}  // namespace tenet::lab::mdp
