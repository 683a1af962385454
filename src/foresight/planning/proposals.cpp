#include "foresight/planning/proposals.hpp"

#include <fmt/format.h>

#include "json/data.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"

namespace tenet::planning {
namespace {

constexpr std::size_t max_proposed_steps = 1000;
constexpr std::size_t max_kept_for_goal = 16;
constexpr std::size_t max_kept = 10'000;

Term kept_functor() { return intern({.name = "kept", .arity = 2, .space = Term::atom("#plan")}); }

// With a variable for each result. Throws `json::Misfit`.
Term read_step(const Domain& domain, std::string_view text, std::uint32_t& results) {
  const Term written = json::read_data(text);
  std::string fault = "there is no such action";
  for (const Action& action : domain.actions) {
    const ActionDeclaration& declaration = *action.declaration;
    if (!written.is_literal() || !is_offered(domain, declaration) ||
        declaration.head.name() != written.name() ||
        declaration.head.symbol().negated != written.symbol().negated)
      continue;
    const auto inputs = std::ranges::count(declaration.parameters, false, &Parameter::is_out);
    fault = fmt::format("{} takes {} argument{}", written.name(), inputs, inputs == 1 ? "" : "s");
    if (inputs != written.arity()) continue;
    Stack<Term, 8> args;
    std::size_t next = 0;
    for (const Parameter& parameter : declaration.parameters)
      args.push(parameter.is_out ? Term::variable(results++) : written[next++]);
    if (std::ranges::any_of(args, Simulation::is_supposed_result))
      throw json::Misfit("an argument is no value");
    return Term::structure(declaration.head.functor(), args.from(0));
  }
  throw json::Misfit(fault);
}

}  // namespace

bool is_offered(const Domain& domain, const ActionDeclaration& action) {
  return std::ranges::none_of(
      domain.catalog->declarations->desires,
      [&](const DesireDeclaration& desire) { return desire.ask && action.head.has(desire.ask); });
}

Judgement judge_proposal(Simulation& simulation, const Term& proposal, Term& steps) {
  if (length(proposal) > max_proposed_steps)
    return {Flaw::Mistyped, fmt::format("it has more than {} steps", max_proposed_steps)};
  ListBuilder calls;
  std::uint32_t results = 0;
  for (const Term& text : elements(proposal)) {
    try {
      if (!text.is_string()) throw json::Misfit("it is no string");
      calls.add(read_step(simulation.situation.domain, text.text(), results));
    } catch (const json::Misfit& misfit) {
      return {Flaw::Mistyped, fmt::format("step {}, {}, is refused: {}", calls.items().size() + 1,
                                          json::excerpt(readable(text)), misfit.what())};
    }
  }
  const Term read = calls.finish();
  Judgement judgement = simulation.judge(read);
  if (judgement.flaw == Flaw::None) steps = read;
  return judgement;
}

Vector<Term> kept_proposals(Mind& mind, const Term& goal) {
  const std::array pattern{Term::string(readable(goal)), Term::variable(0)};
  const BeliefTable* table = mind.agent.beliefs.find(kept_functor());
  Vector<Term> proposals;
  for (auto scan = table != nullptr ? table->scan(pattern) : BeliefTable::Scan(); !scan.done();) {
    const Row row = table->take(scan, pattern);
    if (table->arguments(row)[0] == pattern[0] && table->entry(row).annotations == words.from_self)
      proposals.push_back(table->arguments(row)[1]);
  }
  std::ranges::reverse(proposals);
  return proposals;
}

void forget_proposal(Mind& mind, const Term& goal, const Term& proposal) {
  const BeliefTable* table = mind.agent.beliefs.find(kept_functor());
  const Row row = table != nullptr && table->size() > 0
                      ? table->find(std::array{Term::string(readable(goal)), proposal})
                      : no_row;
  if (row != no_row) mind.agent.beliefs.edit(kept_functor()).remove(row);
}

// What has gone longest without working makes room.
void keep_proposal(Mind& mind, const Term& goal, const Term& proposal) {
  forget_proposal(mind, goal, proposal);
  if (const Vector<Term> kept = kept_proposals(mind, goal); kept.size() >= max_kept_for_goal)
    forget_proposal(mind, goal, kept.back());
  BeliefTable& table = mind.agent.beliefs.edit(kept_functor());
  if (table.size() >= max_kept) table.remove(table.first());
  table.add(std::array{Term::string(readable(goal)), proposal}, words.from_self, true);
}

}  // namespace tenet::planning
