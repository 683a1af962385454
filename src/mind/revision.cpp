// Changes to beliefs, and the events that they raise.
#include "mind/declared/deliberator.hpp"
#include "mind/names.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"

namespace tenet {
namespace {

bool is_closed(std::span<const Term> terms) {
  return std::ranges::none_of(terms, [](const Term& term) { return term.is_open(); });
}

bool includes(const Term& all, const Term& wanted) {
  return annotation_difference(wanted, all).is_nil();
}

}  // namespace

void Mind::note_read(const Term& functor, std::span<const Term> args) {
  Vector<Topic>& reads = agent.extra().reads;
  const Topic topic = topic_of(functor, args);
  if (reads.empty() || reads.back() != topic) reads.push_back(topic);
}

Topic Mind::topic_of(const Term& functor, std::span<const Term> args) {
  const Topic topic = agent.deliberation ? Deliberator(*this).topic_of(functor, args)
                                         : Topic::of(beliefs_of(functor), args);
  if (agent.journal && !agent.journal->patterns.contains(topic)) [[unlikely]]
    agent.journal->patterns.emplace(topic, topic.pattern(functor, args));
  return topic;
}

// The empty topic stands for everything.
void Mind::note_reads_of(const Builtin& builtin, std::span<const Term> args) {
  const auto is_mutable = [](const Term& arg) { return (arg.flags() & Term::Mutable) != 0; };
  if (builtin.reads == Reads::Anything || std::ranges::any_of(args, is_mutable))
    agent.extra().reads.emplace_back();
}

bool Mind::note_change(Subject subject, const Term& functor, std::span<const Term> args) {
  bool is_watched = agent.deliberation && Deliberator(*this).notice(subject, functor, args);
  agent.extra().watches.notify(subject, args, [&](Handle handle) {
    Intention& waiting = agent.intention(handle);
    is_watched = true;
    if (waiting.wait.kind == Wait::Kind::Formula || waiting.wait.kind == Wait::Kind::Refresh)
      wake(waiting);
  });
  return is_watched;
}

// Whether an external belief event would be discarded before anything could come to want it.
bool Mind::is_unseen(TriggerKind kind, const Term& functor) const {
  const PlanLibrary& plans = *agent.plans;
  if (!plans.plans_for(kind, functor).empty() || plans.has_subplans ||
      agent.options.requeue_events || agent.event_waits > 0)
    return false;
  return ((plans.traits | agent.rule_traits) & Builtin::AddsPlans) == 0 ||
         (agent.events.empty() && agent.atomic == no_handle &&
          (current == nullptr || !current->is_atomic()));
}

void Mind::post_change(TriggerKind kind, const Term& functor, std::span<const Term> args,
                       const Term& annotations) {
  if (is_unseen(kind, functor)) return;
  post({.kind = kind, .literal = renumbered(make_literal(functor, args, annotations))});
}

// Returns the annotations that are new. A fact with a variable among its arguments always is.
Term Mind::add_fact(const Term& functor, std::span<const Term> args, const Term& annotations,
                    bool at_end) {
  if (agent.mirrors_percepts) [[unlikely]]
    note_altered(annotations);
  if (agent.deliberation && Deliberator(*this).is_declared(functor)) [[unlikely]]
    return Deliberator(*this).add(functor, args, annotations, at_end);
  BeliefTable& table = agent.beliefs.edit(functor);
  const Row row = table.size() > 0 && is_closed(args) ? table.find(args) : no_row;
  Term added = annotations;
  Term present;
  if (row == no_row) {
    table.add(args, annotations, at_end);
    if (functor.identical(names.select_option)) agent.filters_options = attention = true;
  } else {
    present = table.entry(row).annotations;
    added = annotation_difference(annotations, present);
    if (added.is_nil()) return added;
    table.set_annotations(row, annotation_union(present, added));
  }
  last_change = 0;
  if (society.tracing) [[unlikely]]
    trace_belief(functor, args, added, "added");
  note_change(functor, args);
  if (present) note_revision(TriggerKind::BeliefRemoved, functor, args, present);
  note_revision(TriggerKind::BeliefAdded, functor, args,
                present ? table.entry(row).annotations : annotations);
  return added;
}

void Mind::add_apart(const Term& fact) {
  agent.beliefs.edit(fact.functor()).add(fact.args(), fact.annotations(), false);
  last_change = 0;
  if (society.tracing) trace_belief(fact.functor(), fact.args(), fact.annotations(), "added");
  note_change(fact.functor(), fact.args());
  note_revision(TriggerKind::BeliefAdded, fact.functor(), fact.args(), fact.annotations());
}

void Mind::believe(const Term& literal, const Term& annotations, bool at_end) {
  if (counsel != nullptr && is_overruled({}, with_annotations(literal, annotations))) [[unlikely]]
    return;
  const Term added = add_fact(literal.functor(), literal.args(), annotations, at_end);
  if (added.is_nil() || is_unseen(TriggerKind::BeliefAdded, literal.functor())) return;
  added.is_open() ? post({.literal = with_annotations(literal, added)})
                  : post({.literal = literal, .annotations = added});
}

void Mind::believe(const Term& belief, bool at_end) {
  if (belief.has(words.rule))
    return revise_rule(at_end ? StepKind::AddLast : StepKind::Add, belief);
  believe(belief, with_default_source(belief.annotations()), at_end);
}

void Mind::add_rule(std::shared_ptr<const Rule> rule, bool at_end) {
  const Term head = rule->head();
  if (agent.deliberation && Deliberator(*this).is_declared(head.functor()))
    throw StepError(
        "wrong_type",
        in_words(head) + " is a declared belief, so it can have no rule and no variable");
  note_abilities(*rule);
  attention = true;
  agent.beliefs.edit(head.functor())
      .add_rule(std::move(rule), with_default_source(head.annotations()), at_end);
  note_change(head.functor(), head.args());
}

void Mind::note_abilities(const Rule& rule) {
  agent.rule_traits |= static_cast<std::uint8_t>(rule.traits);
  agent.filters_options |= rule.head().has(names.select_option);
}

void Mind::revise_rule(StepKind kind, const Term& rule) {
  if (!rule[0].is_literal())
    throw StepError("wrong_arguments", "the head of a rule must be a literal");
  if (kind == StepKind::Remove || kind == StepKind::RemoveNewFocus) {
    const BeliefTable* table = agent.beliefs.find(rule[0].functor());
    for (Row row = table != nullptr ? table->first() : no_row; row != no_row;
         row = table->next(row)) {
      const Rule* stored = table->entry(row).rule;
      if (stored != nullptr &&
          renumbered(strip_sources(stored->source.term)) == strip_sources(rule))
        return retract(rule[0].functor(), row, with_default_source(rule[0].annotations()));
    }
    return;
  }
  Problems problems;
  auto compiled = society.compiler->compile_rule(
      {.term = rule, .span = current != nullptr ? current_span(*current) : Span()}, problems);
  report_compilation(problems);
  add_rule(std::move(compiled), kind == StepKind::AddLast);
}

void Mind::retract(const Term& functor, Row row, const Term& annotations) {
  if (agent.mirrors_percepts) [[unlikely]]
    note_altered(annotations);
  if (agent.deliberation && Deliberator(*this).retract(functor, row, annotations)) return;
  BeliefTable& table = agent.beliefs.edit(functor);
  const Term& present = table.entry(row).annotations;
  Term remaining =
      present.identical(annotations) ? Term::nil() : annotation_difference(present, annotations);
  if (!society.tracing) last_change = 0;
  if (society.tracing && table.entry(row).rule == nullptr && !has_source(remaining)) [[unlikely]]
    trace_belief(functor, table.arguments(row), annotations, "removed");
  note_change(functor, table.arguments(row));
  const bool is_fact = table.entry(row).rule == nullptr;
  if (is_fact) note_revision(TriggerKind::BeliefRemoved, functor, table.arguments(row), present);
  if (has_source(remaining)) {
    if (is_fact) note_revision(TriggerKind::BeliefAdded, functor, table.arguments(row), remaining);
    return table.set_annotations(row, std::move(remaining));
  }
  if (auto rule = table.remove(row)) retire(std::move(rule));
}

// The usual `-+b(x)`: a counter or a state, whose old value no plan wants to hear of.
bool Mind::replace_sole_fact(const Term& functor, std::span<const Term> args,
                             const Term& annotations) {
  if (agent.deliberation || society.tracing || agent.plans->is_artifact() || !is_closed(args))
    return false;
  BeliefTable& table = agent.beliefs.edit(functor);
  if (!table.has_sole_fact(annotations) || !is_unseen(TriggerKind::BeliefRemoved, functor))
    return false;
  note_change(functor, table.arguments(table.first()));
  std::ranges::copy(args, table.renew_sole_fact(args));
  note_change(functor, args);
  return true;
}

// The deletion in `-+b(x)`.
void Mind::remove_first(const Term& functor, const Term& annotations) {
  const BeliefTable* table = find_table(functor);
  if (table == nullptr) return;
  Bindings scratch;
  const Term wanted = annotations.is_open() ? scratch.attach(renumbered(annotations)) : annotations;
  for (Row row = table->first(); row != no_row; row = table->next(row)) {
    const BeliefTable::Entry& entry = table->entry(row);
    if (entry.rule != nullptr && table->arity() == 0) continue;
    if (!wanted.identical(entry.annotations) &&
        !scratch.unify_annotations(wanted, scratch.attach(entry.annotations), *this)) {
      scratch.undo(0);
      continue;
    }
    const Term removed = wanted.is_open() ? annotation_set(scratch.detach(wanted)) : wanted;
    if (entry.rule != nullptr || is_unseen(TriggerKind::BeliefRemoved, functor))
      return retract(functor, row, removed);
    // The change comes first, since the event names it as its cause.
    const Term fact = make_literal(functor, table->arguments(row), removed);
    retract(functor, row, removed);
    return post({.kind = TriggerKind::BeliefRemoved, .literal = renumbered(fact)});
  }
}

// Returns the cell of the removed literal's arguments, or zero.
std::uint32_t Mind::remove_match(Intention& intention, std::uint32_t goal) {
  Bindings& bindings = intention.bindings;
  Stack<Term>& cells = bindings.cells;
  const Term functor = cells[goal - 2];
  if (agent.deliberation) [[unlikely]]
    Deliberator(*this).forget_stale(
        renumbered(make_literal(functor, cells.from(goal), cells[goal - 1])));
  const BeliefTable* table = find_table(functor);
  if (table == nullptr) return 0;
  if (is_closed(cells.from(goal - 1))) {
    const Row row = table->find(cells.from(goal));
    if (row == no_row || !includes(table->entry(row).annotations, cells[goal - 1])) return 0;
    retract(functor, row, cells[goal - 1]);
    return goal;
  }

  const Bindings::Mark before = bindings.mark();
  for (BeliefTable::Scan scan = table->scan(cells.from(goal)); !scan.done();
       bindings.restore(before)) {
    const Row row = table->take(scan, cells.from(goal));
    const Term renamed = table->entry(row).is_open ? bindings.attach(table->literal(row)) : Term();
    const std::span<const Term> stored = renamed ? renamed.args() : table->arguments(row);
    const auto unifies = [&](const Term& wanted, const Term& value) {
      return bindings.unify(wanted, value, *this);
    };
    if (!std::ranges::equal(cells.from(goal).first(stored.size()), stored, unifies) ||
        !bindings.unify_annotations(cells[goal - 1],
                                    renamed ? renamed.annotations() : table->entry(row).annotations,
                                    *this))
      continue;

    // The literal must end up on top, above any variables that the fact brought.
    const std::uint32_t event = cells.size() == before.cells ? goal : cells.size() + 2;
    for (std::uint32_t i = goal - 2; i < before.cells; ++i) {
      Term value = bindings.instantiate(cells[i], *this);
      event == goal ? void(cells[i] = std::move(value)) : void(cells.push(std::move(value)));
    }
    cells[event - 1] = annotation_set(cells[event - 1]);
    retract(functor, row, cells[event - 1]);
    return event;
  }
  return 0;
}

std::uint32_t Mind::revise(Intention& intention, StepKind kind, std::uint32_t goal) {
  Stack<Term>& cells = intention.bindings.cells;
  const bool removes = kind == StepKind::Remove || kind == StepKind::RemoveNewFocus;
  const bool at_end = kind == StepKind::AddLast;
  const std::uint32_t trail_before = intention.bindings.trail.size();
  std::uint32_t event = 0;
  if (cells[goal - 2].identical(words.rule)) [[unlikely]] {
    revise_rule(kind, renumbered(make_literal(words.rule, cells.from(goal), Term::nil())));
  } else if (counsel != nullptr && is_overruled(intention, kind, goal)) [[unlikely]] {
    // The hook has made its own change.
  } else if (removes) {
    event = remove_match(intention, goal);
  } else if (kind == StepKind::Replace &&
             replace_sole_fact(cells[goal - 2], cells.from(goal), cells[goal - 1])) {
    event = goal;
  } else {
    const Term& functor = cells[goal - 2];
    if (kind == StepKind::Replace &&
        !(agent.deliberation && Deliberator(*this).replaces_by_key(functor, cells.from(goal))))
      remove_first(functor, cells[goal - 1]);
    if (is_closed(cells.from(goal - 1))) [[likely]] {
      cells[goal - 1] = add_fact(functor, cells.from(goal), cells[goal - 1], at_end);
    } else {
      const Term fact = renumbered(make_literal(functor, cells.from(goal), cells[goal - 1]));
      if (add_fact(functor, fact.args(), fact.annotations(), at_end).is_nil())
        cells[goal - 1] = Term::nil();
    }
    if (!cells[goal - 1].is_nil()) event = goal;
  }

  const bool new_focus = kind == StepKind::AddNewFocus || kind == StepKind::RemoveNewFocus ||
                         agent.options.beliefs_new_focus;
  if (event != 0 && !new_focus) return event;
  if (event != 0)
    post_change(removes ? TriggerKind::BeliefRemoved : TriggerKind::BeliefAdded, cells[event - 2],
                cells.from(event), cells[event - 1]);
  // As in Jason, `--b(X)` leaves X unbound.
  intention.bindings.undo(trail_before);
  cells.truncate(goal - 2);
  return 0;
}

void Mind::abolish(const Term& pattern) {
  if (counsel != nullptr && is_overruled(pattern, {})) return;
  if (agent.deliberation) Deliberator(*this).forget_stale(pattern);
  const BeliefTable* table = find_table(pattern.functor());
  if (table == nullptr) return;
  Box<Intention> scratch = spare_intention();
  Bindings& bindings = scratch->bindings;
  const Term wanted = bindings.attach(pattern);
  const Bindings::Mark before = bindings.mark();
  Vector<std::pair<Row, Term>> doomed;
  for (BeliefTable::Scan scan = table->scan(pattern.args()); !scan.done();
       bindings.restore(before)) {
    const Row row = table->take(scan, pattern.args());
    Term fact = table->literal(row);
    if (table->entry(row).rule == nullptr && bindings.unify(wanted, bindings.attach(fact), *this))
      doomed.emplace_back(row, std::move(fact));
  }
  recycle(std::move(scratch));
  for (const auto& [row, fact] : doomed) {
    retract(pattern.functor(), row, fact.annotations());
    // As in Jason, the event has no annotations, so a plan that asks for one does not run.
    post_change(TriggerKind::BeliefRemoved, pattern.functor(), fact.args(), Term::nil());
  }
}

void Mind::sweep_beliefs() {
  Vector<std::uint64_t> scanned;
  for (const Intention* intention : all_intentions())
    for (const Choice& choice : intention->choices)
      if (choice.kind == Choice::Kind::Beliefs) scanned.push_back(choice.state.bits());
  std::ranges::sort(scanned);
  agent.beliefs.sweep_empty_tables(scanned);
}

// `--pattern`, for a builtin.
void Mind::disbelieve(Intention& intention, const Term& pattern) {
  Stack<Term>& cells = intention.bindings.cells;
  cells.push(pattern.functor());
  cells.push(with_default_source(pattern.annotations()));
  for (const Term& argument : pattern.args()) cells.push(argument);
  revise(intention, StepKind::RemoveNewFocus, cells.size() - pattern.arity());
}

}  // namespace tenet
