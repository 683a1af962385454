// The calls of `World` that change an agent's beliefs and goals, or look at them.
#include "runtime/diagnostics.hpp"
#include "runtime/outline.hpp"
#include "runtime/runtime.hpp"
#include "runtime/values.hpp"
#include "syntax/parse.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"
#include "term/print.hpp"

namespace tenet {
namespace {

Term sourced(const Literal& literal, const Term& usual_source) {
  const Term term = to_term(literal);
  return has_source(term.annotations()) ? term : annotate(term, usual_source);
}

void look_at(Runtime& runtime, const std::string& agent, const input::Code& look) {
  const Term name = Term::atom(agent);
  if (runtime.is_in_round() && runtime.system.keeper != nullptr &&
      !runtime.system.is_in_memory(name))
    throw_usage_error("an agent that is only in the store cannot be read in the middle of a step");
  try {
    require_agent(runtime.system.inspect(name, look), agent);
  } catch (const StepError& error) {
    throw_usage_error(error.what());
  }
}

}  // namespace

const Value& Solution::operator[](std::string_view variable) const {
  for (const auto& [name, value] : values)
    if (name == variable) return value;
  throw_usage_error("the query has no variable " + std::string(variable));
}

void World::add_belief(const std::string& agent, const Literal& belief) {
  changing().give(agent, input::Believe{sourced(belief, words.from_percept)});
}

void World::add_beliefs(const std::string& agent, std::span<const Literal> beliefs) {
  Runtime& runtime = changing();
  ListBuilder facts;
  for (const Literal& belief : beliefs) facts.add(sourced(belief, words.from_percept));
  runtime.give(agent, [all = facts.finish()](Mind& mind) {
    for (const Term& fact : elements(all))
      mind.believe(fact.is_open() ? mind.evaluated(fact) : fact);
  });
}

void World::remove_belief(const std::string& agent, const Literal& pattern) {
  changing().give(agent, input::Disbelieve{sourced(pattern, words.from_percept)});
}

void World::add_goal(const std::string& agent, const Literal& goal) {
  changing().give(agent, input::Achieve{sourced(goal, words.from_self)});
}

std::vector<Solution> World::query(const std::string& agent, std::string_view formula) {
  Problems problems;
  const std::optional<Clause> clause = parse_term(formula, "the text", problems);
  if (!clause) throw Error(to_diagnostics(problems));
  std::vector<std::string> names;
  ListBuilder wanted;
  for (std::uint32_t i = 0; i < clause->variables.size(); ++i) {
    if (clause->variables[i].starts_with('_')) continue;
    names.push_back(clause->variables[i]);
    wanted.add(Term::variable(i));
  }
  // The second half always holds, and carries the values out.
  const Term unused = Term::variable(static_cast<std::uint32_t>(clause->variables.size()));
  const Term both = Term::structure(
      functor_of(Connective::And),
      {clause->term, Term::structure(functor_of(Relation::Unify), {unused, wanted.finish()})});

  std::vector<Solution> solutions;
  look_at(runtime(), agent, [&](Mind& mind) {
    mind.solve(both, [&](const Term& found) {
      const Term solved = renumbered(found);
      Solution& solution = solutions.emplace_back(Solution{to_text(solved[0], {.readable = true})});
      for (const Term& value : elements(solved[1][1]))
        solution.values.emplace_back(names[solution.values.size()], to_value(value));
      return true;
    });
  });
  return solutions;
}

std::vector<Literal> World::find(const std::string& agent, const Literal& pattern) {
  std::vector<Literal> found;
  look_at(runtime(), agent, [&](Mind& mind) {
    mind.solve(to_term(pattern), [&](const Term& solution) {
      found.push_back(to_literal(renumbered(solution)));
      return true;
    });
  });
  return found;
}

Portrait World::portrait(const std::string& agent) {
  Portrait portrait;
  look_at(changing(), agent, [&](Mind& mind) { portrait = portrait_of(mind); });
  return portrait;
}

}  // namespace tenet
