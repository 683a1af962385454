#include "verify/judge.hpp"

#include <fmt/format.h>

#include "builtins/host.hpp"
#include "runtime/diagnostics.hpp"
#include "term/list.hpp"
#include "term/rewrite.hpp"
#include "world/desk.hpp"

namespace tenet::verify {

Judge::Judge(const Formula& formula, const std::vector<Probe>& probes, AgentSystem& system)
    : formula_(formula), probes_(probes), system_(system) {
  agent_.name = Term::atom("property");
  system.host = this;
  system.compiler->builtins().add(std::string(probe_action), host_action());
}

void Judge::consider(std::vector<Term> seen, const Term& ending) {
  seen_ = std::move(seen);
  agent_.beliefs = {};
  Desk desk(system_, &agent_);
  if (ending) Mind(agent_, desk).believe(ending, true);
}

Term Judge::run_action(std::string_view /*name*/, const Term& /*agent*/, const Term& arguments) {
  const Term& number = arguments.head();
  const auto place = static_cast<std::size_t>(number.number());
  std::size_t variant = 0;
  if (const Probe& probe = probes_.at(place); probe.meets_rules) {
    const Term pattern = renumbered(arguments.tail().tail().head());
    variant = static_cast<std::size_t>(std::ranges::find(probe.variants, pattern) -
                                       probe.variants.begin());
    if (variant == probe.variants.size()) unasked[place].insert(pattern);
  }
  ListBuilder solutions;
  for (const Term& fact : seen_)
    if (fact[SeenProbe] == number && fact[SeenVariant].number() == static_cast<double>(variant))
      solutions.add(list_of({number, fact[SeenAgent], fact[SeenAnswer]}));
  return solutions.finish();
}

void Judge::solve(const Term& query, const std::function<bool(const Term&)>& found) {
  Desk desk(system_, &agent_);
  try {
    Mind(agent_, desk).solve(renumbered(query), found);
  } catch (const StepError& error) {
    throw_usage_error(fmt::format("in the property, {}", error.what()));
  }
  for (const Effect& effect : std::exchange(desk.outbox.effects, {}))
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
