// `choose_by look_ahead`: each option is rolled out on a copy, and the best on average is taken.
//
// The agent does nothing else meanwhile, so its own state is what each roll-out starts from, and
// all that has to be kept between cycles is the sums.
#include <fmt/format.h>

#include "mind/choice/imagination.hpp"
#include "mind/choice/selector.hpp"
#include "term/list.hpp"

namespace tenet {
namespace {

// Each level of imagining inside imagining makes this many times fewer roll-outs.
constexpr std::uint32_t thinning = 4;
constexpr std::uint32_t max_deepenings = 3;

// As in "with R = north, ", for the variables in which the options of one plan differ.
std::string distinction(const Plan& plan, const Term& values, const Vector<Term>& others) {
  std::string text;
  Vector<Term> rests = others;
  auto name = plan.source.variables.begin();
  for (const Term& value : elements(values)) {
    bool differs = false;
    for (Term& rest : rests) {
      differs |= rest.head() != value;
      rest = Term(rest.tail());
    }
    if (differs && !value.is_variable() && *name != "_")
      text += fmt::format("{}{} = {}, ", text.empty() ? "with " : "", *name, in_words(value));
    if (++name == plan.source.variables.end()) break;
  }
  return text;
}

std::string account_of(const Forecast& forecast) {
  const std::string cost =
      forecast.cost == 0 ? ""
                         : fmt::format(", at a {}cost of {:.4g}", forecast.is_random ? "mean " : "",
                                       forecast.cost / forecast.roll_outs);
  if (!forecast.is_random)
    return fmt::format("it {} the goal when imagined{}",
                       forecast.achieved > 0 ? "reaches" : "does not reach", cost);
  return fmt::format("it reaches the goal in {} of {} roll-outs{}", forecast.achieved,
                     forecast.roll_outs, cost);
}

// If no option is seen to work, that may be because a choice deep inside was made blindly. Where
// chance has a part, to look further would cost many times as much.
void deepen(Vector<Forecast>& forecasts) {
  if (std::ranges::any_of(forecasts, [](const Forecast& each) { return each.achieved > 0; }))
    return;
  for (Forecast& each : forecasts)
    if (each.could_go_deeper && !each.is_random && each.deepenings < max_deepenings)
      each = {.plan = each.plan, .values = each.values, .deepenings = each.deepenings + 1};
}

}  // namespace

std::optional<std::size_t> Selector::option_for(const Forecast& forecast) const {
  for (std::size_t i = 0; i < options_.size(); ++i)
    if (options_[i].key == forecast.values && options_[i].choice.plan->name() == forecast.plan)
      return i;
  return std::nullopt;
}

// None until the roll-outs are made.
std::optional<std::size_t> Selector::look_ahead() {
  Imagination* const imagination = mind_.society.imagination;
  if (const Forecast* first = imagination ? imagination->take_first_option(index_) : nullptr)
    return option_for(*first);
  const std::uint64_t serial = state_.instances[index_].serial;
  if (choices_.pondering.instance == index_ && choices_.pondering.serial == serial)
    return best_forecast();
  if (options_.size() == 1) return 0;
  if (imagination != nullptr && !imagination->has_room()) {
    imagination->note_blind_choice();
    return 0;
  }
  choices_.pondering = {index_, serial};
  for (const Option& option : options_)
    choices_.pondering.forecasts.push_back({option.choice.plan->name(), option.key});
  state_.is_pondering = true;
  return std::nullopt;
}

// Percepts may have changed the options since. One that is new is taken only if no other is left.
std::size_t Selector::best_forecast() {
  Vector<Forecast> forecasts = std::exchange(choices_.pondering, {}).forecasts;
  std::erase_if(forecasts, [](const Forecast& each) { return each.roll_outs == 0; });
  double highest_cost = 0;
  for (const Forecast& each : forecasts)
    highest_cost = std::max(highest_cost, std::abs(each.cost) / each.roll_outs);
  for (Option& option : options_) option.verdict = "it did not apply when the roll-outs began";

  std::size_t best = 0;
  std::optional<std::pair<double, double>> best_score;
  for (const Forecast& each : forecasts) {
    const std::optional<std::size_t> index = option_for(each);
    if (!index) continue;
    Option& option = options_[*index];
    Vector<Term> siblings;
    for (const Option& other : options_)
      if (other.choice.plan == option.choice.plan) siblings.push_back(other.key);
    option.verdict = distinction(*option.choice.plan, option.key, siblings) + account_of(each);
    // Of two that are worth the same, the better leaves less to the plans after it.
    const double count = each.roll_outs;
    const std::pair score(each.achieved / count * worth(highest_cost) - each.cost / count,
                          each.plans / -count);
    if (best_score && score <= *best_score) continue;
    best_score = score;
    best = *index;
  }
  explain(best, fmt::format("look-ahead finds it the best of {} options", options_.size()));
  return best;
}

// They take turns. One that does not depend on chance needs only one.
Forecast* Selector::next_forecast() {
  Pondering& pondering = choices_.pondering;
  const Instance& instance = state_.instances[pondering.instance];
  const Imagination* imagination = mind_.society.imagination;
  if (!instance.goal || !instance.is_alive() || instance.serial != pondering.serial ||
      (imagination != nullptr && !imagination->has_room()))
    return nullptr;
  std::uint32_t wanted = deliberator_.desire_of(instance).choice.roll_outs;
  for (std::uint32_t depth = imagination != nullptr ? imagination->depth() : 0; depth > 0; --depth)
    wanted = (wanted + thinning - 1) / thinning;
  Forecast* next = nullptr;
  for (Forecast& each : pondering.forecasts) {
    const bool needs_more = each.roll_outs < (each.is_random ? wanted : 1);
    if (needs_more && (next == nullptr || each.roll_outs < next->roll_outs)) next = &each;
  }
  return next;
}

void Selector::ponder() {
  if (Forecast* forecast = next_forecast()) {
    // The options meet the same luck in their first roll-outs, in their second, and so on.
    const Vision vision = Imagination::of_option(mind_, choices_.pondering.instance, *forecast,
                                                 mix_hash(choices_.draws, 0) + forecast->roll_outs);
    ++forecast->roll_outs;
    forecast->achieved += vision.end == Vision::End::Achieved ? 1 : 0;
    forecast->plans += vision.plans;
    forecast->cost += vision.cost;
    forecast->is_random |= vision.is_random;
    forecast->could_go_deeper = vision.could_go_deeper;
    if (next_forecast() == nullptr && mind_.society.imagination == nullptr)
      deepen(choices_.pondering.forecasts);
    if (next_forecast() != nullptr) return;
  }
  if (std::ranges::any_of(choices_.pondering.forecasts, &Forecast::is_random)) ++choices_.draws;
  state_.is_pondering = false;
  deliberator_.wake();
  deliberator_.tick();
  if (!state_.is_pondering) choices_.pondering = {};
}

}  // namespace tenet
