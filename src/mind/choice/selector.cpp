#include "mind/choice/selector.hpp"

#include <fmt/format.h>

#include <cmath>

#include "mind/choice/imagination.hpp"
#include "mind/restore.hpp"
#include "term/list.hpp"

namespace tenet {
namespace {

constexpr std::ptrdiff_t max_options_of_a_plan = 100;
// Without a `utility`, two points of the chance of success outweigh any difference in cost.
constexpr double worth_in_costs = 50;

Term as_variant(const Term& key) { return Term::structure("by", {key}); }

}  // namespace

Selector::Selector(Mind& mind)
    : mind_(mind), deliberator_(mind), state_(deliberator_.state_), choices_(choices_of(state_)) {}

Outcome Selector::choose(Intention& intention) {
  index_ = intention.instance;
  const Instance& instance = state_.instances[index_];
  rule_ = &deliberator_.desire_of(instance).choice;
  if (rule_->by == ChoiceRule::By::Experience && !survey(instance)) return Outcome::Unsure;
  choices_.latest = {.intention = intention.id};
  const bool filtered = std::exchange(mind_.agent.filters_options, true);
  const Restore voting(mind_.ballot, static_cast<Ballot*>(this));
  const Outcome outcome = mind_.choose_at_once(intention);
  mind_.agent.filters_options = filtered;
  return state_.is_pondering && outcome == Outcome::NoPlan ? Outcome::Unsure : outcome;
}

bool Selector::add(Intention& intention, PlanOption option) {
  const Frame& frame = intention.top();
  const bool learns = rule_->by == ChoiceRule::By::Experience;
  ListBuilder variables;
  for (const std::uint32_t slot : frame.plan->slot_of_variable)
    if (!learns) variables.add(Term::variable(frame.base + slot));
  Term key = learns ? key_in_experience(intention) : intention.bindings.detach(variables.finish());

  const bool wants_more = !learns || has_variants(*frame.plan);
  if (learns && wants_more &&
      std::ranges::count(state_.instances[index_].tried, as_variant(key)) > 0)
    return true;
  std::ptrdiff_t siblings = 0;
  for (const Option& other : options_) {
    if (other.choice.plan != frame.plan) continue;
    if (other.key == key) return wants_more;
    ++siblings;
  }
  options_.push_back({std::move(option), std::move(key)});
  return wants_more && siblings + 1 < max_options_of_a_plan;
}

const PlanOption* Selector::decide() {
  if (options_.empty() || state_.is_pondering) return nullptr;
  const std::optional<std::size_t> chosen =
      rule_->by == ChoiceRule::By::Experience ? recall() : look_ahead();
  if (!chosen) return nullptr;
  const Option& option = options_[*chosen];
  // A context could go on giving new values for ever.
  if (rule_->by == ChoiceRule::By::Experience && has_variants(*option.choice.plan) &&
      std::ssize(state_.instances[index_].tried) < max_options_of_a_plan)
    choices_.latest.variant = as_variant(option.key);
  return &option.choice;
}

double Selector::worth(double highest_cost) const {
  const double utility = state_.instances[index_].utility;
  if (utility > 0 && std::isfinite(utility)) return utility;
  return highest_cost > 0 ? worth_in_costs * highest_cost : 1;
}

// Each option has its verdict by now.
void Selector::explain(std::size_t chosen, std::string_view grounds) {
  choices_.latest.grounds = fmt::format("{}: {}", grounds, options_[chosen].verdict);
  if (!mind_.society.traces_declared) return;
  Selection& selection = mind_.agent.extra().selection;
  selection.has_tried_all = true;
  // A plan is "rejected" when its last solution has been seen, so what was noted of it is void.
  for (const Option& option : options_)
    std::erase_if(selection.rejected,
                  [&](const auto& each) { return each.first == option.choice.plan; });
  for (const Option& option : options_) {
    if (&option == &options_[chosen]) continue;
    const bool is_listed =
        !selection.rejected.empty() && selection.rejected.back().first == option.choice.plan;
    if (!is_listed)
      selection.rejected.emplace_back(option.choice.plan, option.verdict);
    else if (selection.rejected.back().second.size() < 500)
      selection.rejected.back().second += "; " + option.verdict;
  }
}

std::string Selector::begin_plan(const Intention& intention) {
  const std::uint32_t index = intention.instance;
  if (mind_.society.imagination != nullptr) mind_.society.imagination->note_plan(index);
  learn(index, false);  // The plan before it has not done the job.
  Choices::Choice choice = std::exchange(choices_.latest, {});
  if (choice.intention != intention.id) return "";
  if (choice.variant) state_.instances[index].tried.back() = choice.variant;
  if (choice.grounds.empty()) return "";
  state_.instances[index].reason = choice.grounds;
  if (choice.attempt) {
    experience_of(choice.attempt->desire).begin(choice.attempt->episode.plan);
    choices_.attempts[index] = std::move(*choice.attempt);
  }
  return std::move(choice.grounds);
}

// A plan that is stopped for reasons of no concern to it teaches nothing.
void Selector::follow(std::uint32_t index, std::string_view to) {
  const Instance& instance = state_.instances[index];
  const bool is_achieved = to == "achieved" || to == "dormant";
  const bool is_over = is_achieved || !instance.is_alive();
  if (Imagination* imagination = mind_.society.imagination) {
    if (is_over) imagination->end_desire(index, is_achieved ? Term() : instance.failure);
  } else if (is_achieved || to == "failed" ||
             (is_over && (instance.is_late || instance.is_impossible))) {
    learn(index, is_achieved);
  } else if (is_over || to == "inhibited") {
    end_attempt(index);
  }
}

void Selector::charge(const Flight& flight) {
  if (flight.declaration == nullptr) return;
  const Term& stated = flight.declaration->cost;
  const Term value = stated ? deliberator_.effect_of(flight, stated) : Term();
  const double cost = value.is_number() && std::isfinite(value.number()) ? value.number() : 0;
  if (mind_.society.imagination != nullptr)
    return mind_.society.imagination->note_action(flight.call, cost);
  if (cost == 0 || flight.instance == no_instance || choices_.attempts.empty()) return;
  for (const std::uint32_t index : deliberator_.with_callers(flight.instance))
    if (choices_.attempts.contains(index)) choices_.attempts.at(index).episode.cost += cost;
}

}  // namespace tenet
