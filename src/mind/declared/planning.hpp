// `plan_with`: what an instance keeps while plans are made for it, and what the mind needs from the
// layer that makes them.
#pragma once

#include <optional>

#include "mind/duties.hpp"

namespace tenet {

class Mind;
class PlanSearch;
struct Instance;

// It lasts for one pass over the instance's plans.
struct Planning {
  enum class Verdict : std::uint8_t {
    None,
    Made,
    Impossible,  // With these beliefs.
    GivenUp,     // For the rest of the pass.
  };

  Awaiter worker;  // The intention that is making a plan.
  Verdict verdict = Verdict::None;
  std::string account;  // How the plan was made, or why there is none.
  Term steps;           // If it was made: a list of actions, with variables for their results.
  Term reads;           // If it is impossible: a list of patterns of the beliefs that make it so.
  Term failure;         // If the model could not be asked: the annotations.
  bool is_running = false;  // The instance's present plan is one that was made.

  std::uint32_t attempts = 0;
  std::uint32_t questions = 0;
  double work = 0;               // Of this attempt.
  Term unknown = Term::nil();    // The keys to refresh before it goes on,
  Term refreshed = Term::nil();  // and those that have been, in this attempt.
  Term mishap;                   // The annotations of the failure that ended the last plan.
  Term failed = Term::nil();     // The actions that failed for no reason that beliefs give.
  Term proposal;                 // The model's latest, as a list of strings.
  Term rejections = Term::nil();

  // Copies of the agent share it until one goes on. A store leaves it out, so it starts again.
  std::shared_ptr<PlanSearch> search;
};

// It holds no state.
class Planner {
 public:
  // The steps that are reviewed before each. With no bound, a long plan would take quadratic time.
  static constexpr std::size_t horizon = 200;

  // Does one short stretch of work, which may end in a verdict. Returns the prompt if the model has
  // to be asked first, and otherwise none.
  virtual Term work(Mind& mind, const Instance& instance, Planning& planning) const = 0;
  // Why these steps would no longer achieve the goal, if that is known.
  virtual std::optional<std::string> review(Mind& mind, const Instance& instance,
                                            const Term& steps) const = 0;
  // For a model's plan that has run to its end, or has failed.
  virtual void remember(Mind& mind, const Instance& instance, bool has_worked) const = 0;

 protected:
  ~Planner() = default;
};

}  // namespace tenet
