#include "why/conditions.hpp"

#include <fmt/core.h>

#include "builtins/builtins.hpp"
#include "term/code.hpp"
#include "term/error.hpp"
#include "term/rewrite.hpp"
#include "why/sources.hpp"

namespace tenet::why {
namespace {

constexpr int max_rule_depth = 3;
constexpr std::size_t max_failures_shown = 3;
constexpr std::size_t max_queries = 200'000;
constexpr std::size_t max_parts = 1000;

bool is(const Term& term, Connective connective) { return term.has(functor_of(connective)); }

// The operands of a chain of `&` or of `|`.
std::vector<Term> operands(const Term& formula, Connective connective) {
  std::vector<Term> found;
  for (std::vector<Term> pending{formula}; !pending.empty();) {
    const Term next = std::move(pending.back());
    pending.pop_back();
    is(next, connective) ? void(pending.insert(pending.end(), {next[1], next[0]}))
                         : found.push_back(next);
  }
  return found;
}

// Facts can be replayed; their ages, the clock and the agent's intentions cannot.
bool is_beyond_the_trace(const Term& formula) {
  for (std::vector<Term> pending{formula}; !pending.empty();) {
    const Term next = std::move(pending.back());
    pending.pop_back();
    if (next.is(Role::Connective) || next.is(Role::Relation) || next.is(Role::Arithmetic))
      pending.insert(pending.end(), next.args().begin(), next.args().end());
    if (!next.is(Role::InternalAction) && !next.is(Role::Function)) continue;
    const Builtin* builtin = standard_builtins().find(next);
    if (builtin == nullptr) continue;
    if (builtin->reads == Reads::Anything || builtin->name == ".stale" || builtin->name == ".after")
      return true;
  }
  return false;
}

// `C for D` as plain C.
Term without_delays(const Term& formula, bool& had_delay, int depth = 0) {
  if (!formula.is(Role::Connective) || depth > static_cast<int>(max_parts)) return formula;
  if (formula.has(delay_functor())) {
    had_delay = true;
    return without_delays(formula[0], had_delay, depth + 1);
  }
  std::vector<Term> parts;
  parts.reserve(formula.arity());
  for (const Term& part : formula.args())
    parts.push_back(without_delays(part, had_delay, depth + 1));
  return Term::structure(formula.functor(), parts);
}

std::string_view truth_of(const std::vector<Note>& failures) {
  return std::ranges::count(failures, "unknown", &Note::truth) > 0 ? "unknown" : "false";
}

}  // namespace

// Solves growing prefixes of a conjunction, and keeps the bindings under which it got furthest.
class Examiner::Search {
 public:
  Search(Examiner& examiner, const Clause& clause, const Term& formula, Bindings bindings)
      : examiner_(examiner),
        clause_(clause),
        parts_(operands(formula, Connective::And)),
        bindings_(std::move(bindings)) {}

  // Why it fails; nothing if it holds.
  std::vector<Note> failures() {
    try {
      if (parts_.size() <= max_parts && solve_from(0)) return {};
    } catch (const StepError& error) {
      return {{.text = fmt::format("It raises an error: {}", error.what()), .truth = "unknown"}};
    }

    std::vector<Note> notes;
    notes.reserve(dead_ends_.size() + 1);
    for (const Bindings& bindings : dead_ends_) notes.push_back(blame(parts_[furthest_], bindings));
    if (dead_end_count_ > notes.size())
      notes.push_back({fmt::format("It fails at the same place in {} more cases",
                                   dead_end_count_ - notes.size())});
    if (parts_.size() > max_parts || queries_ > max_queries)
      notes.push_back(
          {.text = "There are too many cases to go through them all", .truth = "unknown"});
    return notes;
  }

  // The conjunction as its first solution fills it in, once `failures` has found one.
  const std::string& solution() const { return solution_; }

 private:
  bool solve_from(std::size_t position) {
    if (position == parts_.size()) {
      for (const Term& part : parts_)
        solution_ +=
            (solution_.empty() ? "" : " & ") + spelled(bindings_.resolve(part), clause_.variables);
      return true;
    }
    if (++queries_ > max_queries) return false;
    const Term goal = bindings_.resolve(parts_[position]);
    Term wanted = Term::nil();
    map_variables(goal, [&](std::uint32_t index) {
      wanted = Term::cons(Term::variable(index), wanted);
      return Term::variable(index);
    });
    wanted = Term::structure("values", {wanted});
    const bool is_in_doubt = is(goal, Connective::Not) && examiner_.is_unknown(goal[0]);
    const std::vector<Term> solutions = is_in_doubt || is_beyond_the_trace(goal)
                                            ? std::vector<Term>()
                                            : examiner_.beliefs_.solve(wanted, goal, max_queries);
    if (solutions.empty()) note_dead_end(position);
    return std::ranges::any_of(solutions, [&](const Term& solution) {
      const Bindings::Mark before = bindings_.mark();
      const bool holds = match(bindings_, wanted, solution) && solve_from(position + 1);
      bindings_.restore(before);
      return holds;
    });
  }

  void note_dead_end(std::size_t position) {
    if (position < furthest_) return;
    if (std::exchange(furthest_, position) < position) {
      dead_ends_.clear();
      dead_end_count_ = 0;
    }
    if (++dead_end_count_ <= max_failures_shown) dead_ends_.push_back(bindings_);
  }

  Note blame(const Term& part, const Bindings& bindings) {
    const Term goal = bindings.resolve(part);
    const std::string text = spelled(goal, clause_.variables);
    if (goal.is_literal()) return examiner_.blame_literal(renumbered(goal), text);

    Note note{.literal = text, .truth = "false"};
    if (is(part, Connective::Or)) {
      for (const Term& side : operands(part, Connective::Or))
        std::ranges::move(Search(examiner_, clause_, side, bindings).failures(),
                          std::back_inserter(note.notes));
      note.truth = truth_of(note.notes);
    } else if (is_beyond_the_trace(goal)) {
      return {.text = text + " cannot be told from the trace", .literal = text, .truth = "unknown"};
    } else if (is(part, Connective::Not)) {
      note.notes = Search(examiner_, clause_, part[0], bindings).failures();
      if (!note.notes.empty()) note.truth = "unknown";
      if (note.notes.empty() && goal[0].is_literal())
        note.notes = examiner_.latest_change(renumbered(goal[0]), true);
    } else {
      note.literal = spelled(part, clause_.variables);
      note.text = fmt::format("{} is false{}", note.literal, values_in(part, bindings));
      return note;
    }
    note.text = fmt::format("{} is {}", text, note.truth);
    return note;
  }

  std::string values_in(const Term& part, const Bindings& bindings) const {
    std::set<std::uint32_t> seen;
    std::string text;
    map_variables(part, [&](std::uint32_t index) {
      Term variable = Term::variable(index);
      const Term value = bindings.resolve(variable);
      if (!value.is_variable() && seen.insert(index).second)
        text += fmt::format("{} {} = {}", text.empty() ? ", with" : ",", clause_.variables[index],
                            spelled(value));
      return variable;
    });
    return text;
  }

  Examiner& examiner_;
  const Clause& clause_;
  std::vector<Term> parts_;
  Bindings bindings_;
  std::string solution_;
  std::size_t queries_ = 0;
  std::size_t furthest_ = 0;
  std::vector<Bindings> dead_ends_;
  std::size_t dead_end_count_ = 0;
};

Note Examiner::examine(const Definition& definition, const Term& literal, std::string_view name) {
  Bindings bindings;
  bindings.extend(static_cast<std::uint32_t>(definition.clause->variables.size()));
  match(bindings, definition.head, literal);
  bool has_delay = false;
  const Term formula = without_delays(definition.condition, has_delay);

  Note note{.at = place_of(definition.clause->span)};
  Search search(*this, *definition.clause, formula, bindings);
  note.notes = search.failures();
  note.literal = spelled(bindings.resolve(formula), definition.clause->variables);
  note.truth = note.notes.empty() ? "true" : truth_of(note.notes);
  note.text = fmt::format("{} is {}{}", name, note.truth, depth_ == 0 ? " at the end" : "");
  if (has_delay) note.text += ", leaving aside how long `for` asks it to hold";
  if (note.notes.empty()) note.text += ": " + search.solution();
  return note;
}

bool Examiner::holds(const Term& literal) {
  try {
    return !beliefs_.solve(Term::nil(), literal, 1).empty();
  } catch (const StepError&) {
    return false;
  }
}

Note Examiner::blame_literal(const Term& literal, const std::string& text) {
  Note note{.literal = text, .truth = "unknown"};
  const Term key = key_of(program_, literal);
  if (const std::vector<const Entry*> stale = beliefs_.stale(key); !stale.empty()) {
    note.text = fmt::format("{} is unknown, because {} is stale", text, stale.back()->subject);
    if (stale.back()->seq != 0) note.notes.push_back(narrator_.tell(*stale.back(), agent_));
    return note;
  }
  note.truth = is_unknown(literal) ? "unknown" : "false";
  const std::vector<Definition> definitions = definitions_of(program_, literal);
  note.notes = latest_change(literal, false);
  const bool was_held = !note.notes.empty();
  const bool is_declared = find_declaration(program_, DeclarationKind::Belief, literal) != nullptr;
  if (!was_held && !key.identical(literal)) note.notes = latest_change(key, true);
  if (depth_ < max_rule_depth) {
    ++depth_;
    for (const Definition& definition : definitions)
      note.notes.push_back(examine(definition, literal, condition_name(definition)));
    --depth_;
  }
  note.text = fmt::format("{} is {}{}", text, note.truth,
                          was_held || !definitions.empty() || !trace_.is_complete_for(is_declared)
                              ? ""
                              : ": it was never believed");
  return note;
}

// Whether a formula has no solution only because some fact is stale.
bool Examiner::is_unknown(const Term& formula, int depth) {
  const Term goal = renumbered(formula);
  if (depth > 2 * max_rule_depth || is_beyond_the_trace(goal)) return false;
  if (is(goal, Connective::Not)) return is_unknown(goal[0], depth);
  if (is(goal, Connective::And)) {
    const std::vector<Term> solutions = beliefs_.solve(goal[1], goal[0], max_queries);
    if (solutions.empty()) return is_unknown(goal[0], depth);
    return std::ranges::any_of(solutions,
                               [&](const Term& rest) { return is_unknown(rest, depth); });
  }
  if (!beliefs_.solve(Term::nil(), goal, 1).empty()) return false;
  if (is(goal, Connective::Or)) return is_unknown(goal[0], depth) || is_unknown(goal[1], depth);
  if (!goal.is_literal()) return false;
  if (!beliefs_.stale(key_of(program_, goal)).empty()) return true;
  return std::ranges::any_of(definitions_of(program_, goal), [&](const Definition& definition) {
    Bindings bindings;
    bindings.extend(static_cast<std::uint32_t>(definition.clause->variables.size()));
    bool has_delay = false;
    return match(bindings, definition.head, goal) &&
           is_unknown(bindings.resolve(without_delays(definition.condition, has_delay)), depth + 1);
  });
}

std::vector<Note> Examiner::latest_change(const Term& pattern, bool is_held) {
  for (const Topic& topic : find_topics(trace_, {.literal = pattern}, agent_))
    if (topic.kind == Topic::Kind::Belief && (topic.state() == "believed") == is_held)
      return {narrator_.tell(topic.outcome(), agent_)};
  return {};
}

std::string_view condition_name(const Definition& definition) {
  return definition.is_rule() ? "The body of its rule" : "The condition of its `derive`";
}

}  // namespace tenet::why
