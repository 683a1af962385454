// `choose_by`: which of the plans that apply a desire takes. Like `Deliberator`, it is a view on
// the agent's state.
#pragma once

#include "mind/choice/choices.hpp"

namespace tenet {

class Selector final : private Ballot {
 public:
  explicit Selector(Mind& mind);

  // selector.cpp
  // In place of `Mind::choose_at_once`. It is `Unsure` while it waits for roll-outs or a refresh.
  Outcome choose(Intention& intention);
  // Returns the grounds for choosing it, if this chose it.
  std::string begin_plan(const Intention& intention);
  // An instance has moved, as its entry in the trace would say.
  void follow(std::uint32_t index, std::string_view to);
  void charge(const Flight& flight);

  // looking_ahead.cpp
  // Makes one roll-out. After the last, the filter goes on.
  void ponder();

  // learning.cpp
  void learn(std::uint32_t index, bool has_succeeded);
  // As `[Goal, Plan, Where, Successes, Trials, Cost]`.
  Vector<Term> lessons(const Term& pattern) const;

 private:
  struct Option {
    PlanOption choice;
    Term key;  // What tells it from the others: its values, or its name in the experience.
    std::string verdict{};
  };

  // selector.cpp
  bool add(Intention& intention, PlanOption option) override;
  const PlanOption* decide() override;
  // What achieving it counts for, against the costs of its plans.
  double worth(double highest_cost) const;
  void explain(std::size_t chosen, std::string_view grounds);

  // looking_ahead.cpp
  std::optional<std::size_t> look_ahead();
  std::optional<std::size_t> option_for(const Forecast& forecast) const;
  std::size_t best_forecast();
  Forecast* next_forecast();

  // learning.cpp
  // False if it has to wait for a refresh.
  bool survey(const Instance& instance);
  static Term key_in_experience(const Intention& intention);
  static bool has_variants(const Plan& plan);
  std::size_t recall();
  Experience& experience_of(std::uint32_t desire);
  std::optional<Attempt> end_attempt(std::uint32_t index);

  Mind& mind_;
  Deliberator deliberator_;
  Deliberation& state_;
  Choices& choices_;
  // Of the choice being made.
  std::uint32_t index_ = no_instance;
  const ChoiceRule* rule_ = nullptr;
  Vector<Option> options_;
  Vector<Term> situation_;
};

}  // namespace tenet
