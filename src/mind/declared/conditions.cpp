// Evaluating a declaration's conditions, to true, false or unknown.
#include "mind/declared/state.hpp"
#include "mind/restore.hpp"
#include "term/print.hpp"
#include "term/rewrite.hpp"

namespace tenet {

Truth Deliberator::solve(const Condition& condition, Values values, const Solution& found) {
  const Restore noting(agent_.noting_reads, true);
  agent_.extra().reads.clear();
  const std::uint32_t unknowns = agent_.unknowns;
  bool is_solved = false;
  try {
    mind_.solve(*condition.rule, values, [&](Values solution) {
      is_solved = true;
      return found(solution);
    });
  } catch (const StepError& error) {
    mind_.warn(condition.span, std::string(error.what()) + ", so the condition is unknown");
    ++agent_.unknowns;
  }
  if (is_solved) return Truth::True;
  return agent_.unknowns != unknowns ? Truth::Unknown : Truth::False;
}

Truth Deliberator::test(const Condition& condition, Values values) {
  return solve(condition, values, [](Values /*solution*/) { return false; });
}

std::string Deliberator::explain(const Condition& condition, Values values) {
  Explanation explanation;
  const Restore explaining(mind_.explanation, &explanation);
  // Asking again must not start a refresh, or lose what the caller has read.
  const Restore quiet(state_.starts_refreshes, false);
  const Restore reads(agent_.extra().reads, {});
  std::string holds;
  const Truth truth = solve(condition, values, [&](Values solution) {
    holds = in_words(substituted(condition.rule->source.term[1], solution)) + " holds";
    return false;
  });
  return truth == Truth::True ? holds : explanation.text(truth == Truth::Unknown);
}

// Most evaluations read just what the one before did.
void Deliberator::watch_reads(Watches::Watcher watcher, Row& list, bool keeps_old) {
  Vector<Topic>& reads = agent_.extra().reads;
  if (reads.size() > 1) {
    std::ranges::sort(reads, {}, &Topic::key);
    reads.erase(std::ranges::unique(reads).begin(), reads.end());
  }
  std::erase(reads, Topic());
  if (!keeps_old && state_.watches.are_exactly(list, reads)) return;
  if (!keeps_old) state_.watches.remove_all(list);
  for (const Topic& topic : reads) state_.watches.add(watcher, topic, list);
}

Term Deliberator::substituted(const Term& term, Values values) {
  if (term.is_variable() && values[term.index()]) return values[term.index()];
  return map_variables(term, [&](std::uint32_t index) {
    return values[index] ? values[index] : Term::variable(index);
  });
}

bool Deliberator::bind(const Term& pattern, const Term& term, std::span<Term> values) {
  const auto is_unbound = [](const Term& value) { return !value || value.is_variable(); };
  if (term.is_open() || !pattern.is_open()) return term.is_open() || hash(pattern) == hash(term);
  if (pattern.is_variable() && is_unbound(values[pattern.index()])) {
    values[pattern.index()] = term;
    return true;
  }
  if (pattern.is_variable()) return hash(values[pattern.index()]) == hash(term);

  Bindings bindings;
  for (const Term& value : values)
    is_unbound(value) || value.is_open() ? void(bindings.fresh())
                                         : void(bindings.cells.push(value));
  if (!bindings.unify(pattern, term, mind_)) return false;
  for (std::uint32_t i = 0; i < values.size(); ++i)
    if (is_unbound(values[i]) && !bindings.cells[i].is_open()) values[i] = bindings.cells[i];
  return true;
}

}  // namespace tenet
