// Builtins for looking ahead, and for what has been learned.
#include "builtins/answers.hpp"
#include "builtins/groups.hpp"
#include "mind/choice/imagination.hpp"
#include "mind/choice/selector.hpp"
#include "term/rewrite.hpp"

namespace tenet::builtins {
namespace {

Term outcome_of(const Vision& vision) {
  const auto with_error = [&](std::string_view name) {
    const Term error = vision.failure ? error_of(vision.failure) : Term();
    return Term::structure(name, {error ? renumbered(error) : Term::atom("dropped")});
  };
  switch (vision.end) {
    case Vision::End::Achieved:
      return Term::atom("achieved");
    case Vision::End::Recovered:
      return with_error("recovered");
    case Vision::End::Failed:
      return with_error("failed");
    case Vision::End::Stuck:
      return Term::atom("stuck");
    case Vision::End::Unknown:
      return Term::atom("unknown");
    case Vision::End::Unfinished:
      break;
  }
  return Term::atom("unfinished");
}

bool imagine(Call& call) {
  const Term& goal = call[0];
  call.expect(0, goal.is_literal() || goal.is(Role::Body), "a goal, or steps in braces");
  Mind& mind = call.mind();
  Deliberator::enable(mind);
  Choices& choices = choices_of(*mind.agent.deliberation);
  const Vision vision = Imagination::of_goal(mind, call.detach(goal), choices.draws);
  if (vision.is_random) ++choices.draws;

  if (!call.give(1, call.attach(outcome_of(vision)))) return false;
  if (vision.goal) call.unify(goal, call.attach(goal.is_literal() ? vision.goal[0] : vision.goal));
  if (call.size() == 2) return true;
  ListBuilder actions;
  for (const Term& action : vision.actions) actions.add(call.attach(action));
  return call.give(2, Term::number(vision.cost)) && call.give(3, actions.finish());
}

bool learned(Call& call) {
  const Term& goal = literal_pattern(call, 0);
  return answer_from(call, all_arguments(call), [&](ListBuilder& lessons) {
    for (const Term& lesson : Selector(call.mind()).lessons(goal)) lessons.add(lesson);
  });
}

constexpr Builtin foresight_table[] = {
    {.name = ".imagine",
     .signature = "?Goal, -Outcome | ?Goal, -Outcome, -Cost, -Actions",
     .doc = "Runs a goal, or steps in braces, on a copy of the agent, where actions have their "
            "declared effects and nothing reaches the outside. `Outcome` is `achieved`, "
            "`failed(Kind)`, `recovered(Kind)`, `stuck`, `unfinished` or `unknown`.",
     .example = ".imagine({ +wet; ?wet }, achieved); not wet",
     .run = imagine,
     .reads = Reads::Anything},
    {.name = ".learned",
     .signature = "?Goal, ?Plan, -Where, -Successes, -Trials, -Cost",
     .doc = "Each lesson of a desire with `choose_by experience`: how a plan has done in the "
            "situations that the text `Where` describes, and its mean cost there.",
     .example = "not .learned(undeclared, _, _, _, _, _)",
     .run = learned,
     .reads = Reads::Anything,
     .traits = Builtin::Backtracks},
};

}  // namespace

BuiltinGroup foresight() { return {"Looking ahead and learning", foresight_table}; }

}  // namespace tenet::builtins
