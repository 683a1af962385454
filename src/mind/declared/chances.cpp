// Actions that nobody performs, and the effects of any action.
#include <fmt/format.h>

#include "mind/declared/place.hpp"
#include "mind/restore.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"

namespace tenet {
namespace {

const std::vector<ActionDeclaration::Effect>& effects_of(const Flight& flight) {
  return flight.outcome == 0 ? flight.declaration->effects
                             : flight.declaration->chances[flight.outcome - 1].effects;
}

}  // namespace

void Deliberator::simulate(std::uint64_t id) {
  Flight& flight = state_.flights.at(id);
  const ActionDeclaration& declaration = *flight.declaration;
  try {
    flight.outcome = declaration.chances.empty() ? 0 : draw_outcome(flight);
    if (flight.outcome != 0 && !declaration.chances[flight.outcome - 1].error.empty()) {
      check_effects(flight);
      return mind_.receive({.id = id,
                            .failure = in_words(flight.call) + " failed by chance",
                            .error = declaration.chances[flight.outcome - 1].error});
    }
  } catch (const StepError& error) {
    flight.outcome = 0;
    return mind_.receive({.id = id, .failure = error.what(), .error = "wrong_type"});
  }

  // An agent imagines that sensing finds what it found last.
  ListBuilder found;
  if (declaration.yields && mind_.society.imagination != nullptr) {
    const Term pattern = effect_of(flight, declaration.yields);
    for (const Record& record : records(pattern, true)) {
      Intention scratch;
      if (mind_.unify_detached(scratch, scratch.bindings.attach(pattern), record.fact))
        found.add(with_annotations(record.fact, Term::nil()));
    }
  }
  // Only `requires` can have given the `out` arguments their values.
  mind_.receive({.id = id,
                 .succeeded = true,
                 .action = renumbered(substituted(declaration.head, flight.values)),
                 .yields = found.finish()});
}

std::uint32_t Deliberator::draw_outcome(const Flight& flight) {
  std::vector<double> weights{1};
  for (const ActionDeclaration::Chance& chance : flight.declaration->chances) {
    const Term value = effect_of(flight, chance.probability);
    if (!value.is_number() || !(value.number() >= 0))
      throw StepError("", fmt::format("a chance of {} is {}, which is no probability",
                                      in_words(flight.call), in_words(value)));
    weights.front() -= weights.emplace_back(value.number());
  }
  const double rounding = ActionDeclaration::certainty - 1;
  if (weights.front() < -rounding)
    throw StepError("", fmt::format("the chances of {} add up to {:g}, which is more than 1",
                                    in_words(flight.call), 1 - weights.front()));
  if (weights.front() < rounding) weights.front() = 0;

  std::vector<std::uint32_t> possible;
  for (std::uint32_t outcome = 0; outcome < weights.size(); ++outcome)
    if (weights[outcome] > 0) possible.push_back(outcome);
  if (possible.size() == 1) return possible.front();
  if (Fate* const fate = mind_.society.fate)
    return possible[fate->choose(Fate::Question::Chance,
                                 static_cast<std::uint32_t>(possible.size()))];
  mind_.society.drew_random = true;
  double left = agent_.random.fraction();
  for (const std::uint32_t outcome : possible)
    if ((left -= weights[outcome]) < 0) return outcome;
  return possible.back();
}

void Deliberator::check_fact(const Term& fact) const {
  if (fact.is_open()) throw StepError("", in_words(fact) + " holds a variable");
  if (const Place place = place_of(fact.functor()))
    check_types(fact.functor(), place.declaration->parameters, fact.args(), false);
}

void Deliberator::check_effects(const Flight& flight) {
  for (const ActionDeclaration::Effect& effect : effects_of(flight)) {
    if (!effect.holds) continue;
    const Term fact = effect_of(flight, effect.literal);
    if (!fact.is_open() || mind_.society.imagination == nullptr) check_fact(fact);
  }
}

// An imagined action leaves out those that depend on its results.
void Deliberator::believe_effects(const Flight& flight) {
  const Restore place(mind_.place_of_change, &flight.declaration->span);
  const Restore no_plan(mind_.current, static_cast<Intention*>(nullptr));
  const Origin origin{Origin::How::Ensured, flight.call};
  const Restore stated(mind_.stated_origin, &origin);
  for (const ActionDeclaration::Effect& effect : effects_of(flight))
    if (!effect.holds) mind_.abolish(effect_of(flight, effect.literal));
  for (const ActionDeclaration::Effect& effect : effects_of(flight)) {
    const Term fact = effect.holds ? effect_of(flight, effect.literal) : Term();
    if (fact && !fact.is_open()) mind_.believe(fact);
  }
}

}  // namespace tenet
