#include "verify/judge.hpp"

#include <fmt/format.h>

#include "runtime/diagnostics.hpp"
#include "term/list.hpp"
#include "term/rewrite.hpp"

namespace tenet::verify {

Judge::Judge(const Formula& formula, AgentSystem& system)
    : formula_(formula), desk_(system, &agent_) {
  agent_.name = Term::atom("property");
}

void Judge::consider(std::span<const Term> facts) {
  agent_.beliefs = {};
  Mind mind(agent_, desk_);
  for (const Term& fact : facts) mind.believe(fact, true);
}

void Judge::solve(const Term& query, const std::function<bool(const Term&)>& found) {
  try {
    Mind(agent_, desk_).solve(renumbered(query), found);
  } catch (const StepError& error) {
    throw_usage_error(fmt::format("in the property, {}", error.what()));
  }
  for (const Effect& effect : std::exchange(desk_.outbox.effects, {}))
    if (const auto* problem = std::get_if<Problem>(&effect)) throw_usage_error(problem->message);
}

bool Judge::holds(std::uint32_t query, std::span<const Term> values) {
  const Clause& clause = formula_.queries[query];
  const auto value_of = [&](std::uint32_t variable) {
    const auto place =
        static_cast<std::size_t>(std::ranges::find(formula_.variables, clause.variables[variable]) -
                                 formula_.variables.begin());
    return place < values.size() ? values[place] : Term::variable(variable);
  };
  bool is_true = false;
  solve(map_variables(clause.term, value_of), [&](const Term& /*solution*/) {
    is_true = true;
    return false;
  });
  return is_true;
}

std::vector<std::vector<Term>> Judge::values_of_variables() {
  const Clause& binder = formula_.queries[formula_.binder];
  ListBuilder variables;
  for (const std::string& name : formula_.variables)
    variables.add(Term::variable(static_cast<std::uint32_t>(
        std::ranges::find(binder.variables, name) - binder.variables.begin())));
  const Term list = variables.finish();
  const Term shown = Term::structure(functor_of(Relation::Unify), {list, list});

  std::vector<std::vector<Term>> all;
  solve(Term::structure(functor_of(Connective::And), {binder.term, shown}),
        [&](const Term& solution) {
          std::vector<Term>& values = all.emplace_back();
          for (const Term& value : elements(solution[1][0])) values.push_back(value);
          return true;
        });
  for (const std::vector<Term>& values : all)
    if (const auto open = std::ranges::find_if(values, &Term::is_open); open != values.end())
      throw_usage_error(
          fmt::format("in the property, {} is left without a value",
                      formula_.variables[static_cast<std::size_t>(open - values.begin())]));
  return all;
}

}  // namespace tenet::verify
