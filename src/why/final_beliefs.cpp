#include "why/final_beliefs.hpp"

#include "runtime/diagnostics.hpp"
#include "runtime/runtime.hpp"
#include "why/question.hpp"

namespace tenet::why {
namespace {

// The entries that make up the facts that are fresh or stale, oldest first. A plain fact is added
// again for each new annotation.
std::vector<const Entry*> replay(const Trace& trace, std::string_view agent) {
  boost::unordered_flat_map<std::string_view, std::vector<const Entry*>> facts;
  for (const Entry& entry : trace.entries()) {
    if (entry.kind != "belief" || !(entry.owner().empty() || entry.owner() == agent)) continue;
    facts.erase(entry.replaces);
    if (entry.to != "added") facts.erase(entry.subject);
    if (entry.to != "removed") facts[entry.subject].push_back(&entry);
  }
  std::vector<const Entry*> entries;
  entries.reserve(facts.size());
  for (const auto& [subject, own] : facts) entries.insert(entries.end(), own.begin(), own.end());
  std::ranges::sort(entries, {}, &Entry::seq);
  return entries;
}

}  // namespace

FinalBeliefs::FinalBeliefs(const Trace& trace, std::string_view agent, const Unit& program)
    : world_({.virtual_clock = true}), name_(Term::atom(agent)) {
  Unit unit;
  for (const Clause& clause : program.beliefs)
    if (clause.term.is(Role::Rule) || !clause.variables.empty()) unit.beliefs.push_back(clause);
  AgentSystem& system = runtime_of(world_).system;
  Problems problems;
  system.add_agent({.name = std::string(agent)}, unit, problems);
  if (has_errors(problems)) throw Error(to_diagnostics(problems));

  system.give(name_, [&](Mind& mind) {
    const std::vector<std::string>* present = trace.present(agent);
    for (const Entry* entry : replay(trace, agent)) {
      if (present != nullptr && entry->to != "stale") continue;
      const Term fact = parse_subject(std::string(entry->subject).append(entry->annotations));
      if (!fact.is_literal() || fact.is_open()) continue;
      entry->to == "stale" ? void(stale_.emplace_back(fact, entry)) : mind.believe(fact);
    }
    if (present == nullptr) return;
    for (const std::vector<std::string>* facts : {present, trace.present("")}) {
      if (facts == nullptr) continue;
      for (const std::string& text : *facts)
        if (const Term fact = parse_subject(text); fact.is_literal() && !fact.is_open())
          mind.believe(fact);
    }
  });
  // Those with an entry come last, and so are the ones that are told of.
  std::vector<std::pair<Term, const Entry*>> untraced;
  for (const Entry& entry : trace.standings())
    if (entry.kind == "belief" && (entry.agent.empty() || entry.agent == agent))
      untraced.emplace_back(parse_subject(entry.subject), &entry);
  stale_.insert(stale_.begin(), untraced.begin(), untraced.end());
}

std::vector<Term> FinalBeliefs::solve(const Term& wanted, const Term& formula,
                                      std::size_t at_most) {
  // A solution is the query filled in, so `wanted` rides along as `Wanted = Wanted`.
  const Term carrier = Term::structure(functor_of(Relation::Unify), {wanted, wanted});
  const Term query = renumbered(Term::structure(functor_of(Connective::And), {carrier, formula}));
  std::vector<Term> solutions;
  runtime_of(world_).system.inspect(name_, [&](Mind& mind) {
    mind.solve(query, [&](const Term& solution) {
      solutions.push_back(renumbered(solution[0][0]));
      return solutions.size() < at_most;
    });
  });
  return solutions;
}

std::vector<const Entry*> FinalBeliefs::stale(const Term& pattern) const {
  std::vector<const Entry*> found;
  for (const auto& [fact, entry] : stale_)
    if (matches(pattern, fact)) found.push_back(entry);
  return found;
}

}  // namespace tenet::why
