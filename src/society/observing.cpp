// From an artifact's beliefs to those of the agents that focus on it.
#include <ranges>

#include "mind/declared/deliberator.hpp"
#include "mind/names.hpp"
#include "mind/restore.hpp"
#include "society/artifacts.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"
#include "term/order.hpp"

namespace tenet::society {
namespace {

struct Change {
  Term kind;  // The functor of `+Fact`, `-Fact` or `signal(Literal)`. None once it is cancelled.
  Term fact;
  Term audience{};  // None for every observer.
  EntryId cause = 0;
  std::size_t position = 0;
};
using Changes = Vector<Change>;

const Term& addition() { return functor_of(TriggerKind::BeliefAdded); }
const Term& removal() { return functor_of(TriggerKind::BeliefRemoved); }

// The arguments of the only fact of its kind. Empty if there is none.
std::span<const Term> sole_fact(const Mind& mind, const Term& functor) {
  const BeliefTable* table = mind.agent.beliefs.find(functor);
  return table != nullptr && table->size() > 0 ? table->arguments(table->first())
                                               : std::span<const Term>();
}

// What an artifact perceives of another is not passed on.
bool is_observable(const Term& fact) {
  return !fact.is_qualified() &&
         (fact.annotations().identical(words.from_self) ||
          annotation_difference(vocabulary().from_perception, fact.annotations()).is_cons());
}

// Appends the change as observers see it: once for each `to(Agent)`, or else once for all.
void show(const Change& change, const Term& usual, Changes& shown) {
  const Vocabulary& v = vocabulary();
  Term annotations = usual;
  if (change.kind.identical(v.signal))
    annotations = annotation_union(annotation_difference(usual, list_of({v.is_property})),
                                   list_of({v.is_signal}));
  Stack<Term, 4> audiences;
  if (!change.fact.annotations().identical(words.from_self)) {
    ListBuilder own;
    for (const Term& each : elements(change.fact.annotations())) {
      if (each.has(v.to)) {
        audiences.push(each[0].is_string() ? Term::atom(each[0].text()) : each[0]);
      } else if (!each.has(words.source)) {
        own.add(each);
      }
    }
    annotations = annotation_union(own.finish(), annotations);
  }
  if (audiences.empty()) audiences.push({});
  const Term fact = with_annotations(change.fact, std::move(annotations));
  for (const Term& audience : audiences)
    shown.push_back({change.kind, fact, audience, change.cause, shown.size()});
}

// Oldest first, without the facts that came and went unseen.
Changes net_changes(const Term& log, const Term& annotations) {
  Changes changes;
  EntryId cause = 0;
  for (const Term& entry : elements(log)) {
    if (entry.is_number()) {
      cause = static_cast<EntryId>(entry.number());
    } else if (const EntryId its_cause = std::exchange(cause, 0); is_observable(entry[0])) {
      changes.push_back({.kind = entry.functor(), .fact = entry[0], .cause = its_cause});
    }
  }
  std::ranges::reverse(changes);

  // Filled only as removals need it, which the usual `-+` does not.
  Map<Term, std::size_t, TermLess> added;
  std::size_t filed = 0;
  for (std::size_t i = 0; i < changes.size(); ++i) {
    if (!changes[i].kind.identical(removal())) continue;
    for (; filed < i; ++filed)
      if (changes[filed].kind.identical(addition())) added[changes[filed].fact] = filed;
    if (const auto earlier = added.find(changes[i].fact); earlier != added.end()) {
      changes[earlier->second].kind = changes[i].kind = Term();
      added.erase(earlier);
    }
  }
  Changes shown;
  for (const Change& change : changes)
    if (change.kind) show(change, annotations, shown);
  return shown;
}

void move_to_space(Changes& changes, const Term& space) {
  if (space.identical(words.default_space)) return;
  for (Change& change : changes) change.fact = with_space(change.fact, space);
}

Term content_of(const Changes& changes) {
  Term list = Term::nil();
  for (const Change& change : std::views::reverse(changes))
    list = Term::cons(Term::structure(change.kind, {change.fact}), std::move(list));
  return list;
}

// The trace has a message for each change, so that each has its own cause.
void trace_change(Mind& mind, const Term& fact, const Term& peer, bool is_sent) {
  mind.trace_message({{}, vocabulary().observation, with_annotations(fact, Term::nil())}, peer,
                     is_sent);
}

bool send_changes(Mind& mind, const Term& agent, const Changes& changes, Term content = {}) {
  if (mind.society.tracing) {
    const Restore outside_any_plan(mind.current, static_cast<Intention*>(nullptr));
    const EntryId occasion = mind.cause;
    for (const Change& change : changes) {
      const Restore cause(mind.cause, change.cause != 0 ? change.cause : occasion);
      trace_change(mind, change.fact, agent, true);
    }
  }
  return dispatch(mind, agent,
                  {mind.agent.name, vocabulary().observation,
                   content ? std::move(content) : content_of(changes)});
}

// A quick look, which may let more through.
bool is_for(const Term& agent, const Term& annotations) {
  bool is_addressed = false;
  for (const Term& each : elements(annotations)) {
    if (!each.has(vocabulary().to)) continue;
    if (!each[0].is_atom() || each[0].identical(agent)) return true;
    is_addressed = true;
  }
  return !is_addressed;
}

// The addition or the removal of every property that the agent may see, as it is to see them.
Changes all_properties(const Mind& mind, const Term& kind, const Term& agent, const Term& space) {
  Changes changes;
  const std::span<const Term> face = sole_fact(mind, vocabulary().face);
  if (face.empty()) return changes;
  Map<Term, const BeliefTable*, TermLess> tables;
  for (const auto& [functor, table] : mind.agent.beliefs.tables())
    if (!functor.is_qualified()) tables.emplace(functor, table.get());
  for (const auto& [functor, table] : std::views::reverse(tables)) {
    for (Row row = table->first(); row != no_row; row = table->next(row)) {
      if (table->entry(row).rule != nullptr || !is_for(agent, table->entry(row).annotations))
        continue;
      if (const Term fact = table->literal(row); is_observable(fact))
        show({kind, fact}, face[1], changes);
    }
  }
  std::erase_if(changes,
                [&](const Change& each) { return each.audience && each.audience != agent; });
  // Each goes to the front of the observer's table, which so ends up in the same order.
  std::ranges::reverse(changes);
  move_to_space(changes, space);
  return changes;
}

Vector<Term> spaces_of(const Mind& mind, const Term& agent) {
  Vector<Term> spaces;
  for_each_fact(mind, vocabulary().observer, agent, [&](auto row) { spaces.push_back(row[1]); });
  return spaces;
}

Term perceived(const Term& functor, std::initializer_list<Term> args) {
  return with_annotations(Term::structure(functor, args), vocabulary().from_perception);
}

// Begins or ends an agent's focus in one namespace. It may have others.
void send_focus(Mind& mind, const Term& kind, const Term& agent, const Term& space, bool is_only) {
  const Vocabulary& v = vocabulary();
  const std::span<const Term> face = sole_fact(mind, v.face);
  const std::span<const Term> identity = sole_fact(mind, v.identity);
  if (face.empty() || identity.empty()) return;
  Changes changes = all_properties(mind, kind, agent, space);
  const Term& id = mind.agent.name;
  changes.push_back({kind, perceived(v.in_focus, {id, space, face[0]})});
  if (is_only) {
    const Path workspace = resolve_path("/", identity[2].name());
    changes.push_back(
        {kind, perceived(v.focusing, {id, identity[0], identity[1], workspace.id, workspace.name,
                                      Term::string(workspace.id.name())})});
  }
  send_changes(mind, agent, changes);
}

Row row_of(const BeliefTable& table, const Term& fact) {
  for (BeliefTable::Scan scan = table.scan(fact.args()); !scan.done();) {
    const Row row = table.take(scan, fact.args());
    if (table.entry(row).rule == nullptr && table.entry(row).annotations == fact.annotations() &&
        std::ranges::equal(table.arguments(row), fact.args()))
      return row;
  }
  return no_row;
}

bool is_declared(Mind& mind, const Term& fact) {
  return mind.agent.deliberation && Deliberator(mind).is_declared(fact.functor());
}

void perceive(Mind& mind, const Term& change) {
  const Term& fact = change[0];
  if (change.has(vocabulary().signal)) {
    mind.last_change = 0;
    mind.post_change(TriggerKind::BeliefAdded, fact.functor(), fact.args(), fact.annotations());
  } else if (change.has(removal())) {
    if (remove_fact(mind, fact))
      mind.post_change(TriggerKind::BeliefRemoved, fact.functor(), fact.args(), fact.annotations());
  } else if (is_declared(mind, fact)) {
    mind.believe(fact);
  } else {
    mind.add_apart(fact);
    mind.post_change(TriggerKind::BeliefAdded, fact.functor(), fact.args(), fact.annotations());
  }
}

}  // namespace

bool remove_fact(Mind& mind, const Term& fact) {
  const BeliefTable* table = mind.find_table(fact.functor());
  if (table == nullptr) return false;
  const Row row = is_declared(mind, fact) ? table->find(fact.args()) : row_of(*table, fact);
  if (row != no_row) mind.retract(fact.functor(), row, fact.annotations());
  return row != no_row;
}

void add_observer(Mind& mind, const Term& agent, const Term& space) {
  const Vector<Term> spaces = spaces_of(mind, agent);
  if (std::ranges::count(spaces, space) > 0 || !mind.society.has_agent(agent)) return;
  mind.believe(Term::structure(vocabulary().observer, {agent, space}), true);
  send_focus(mind, addition(), agent, space, spaces.empty());
}

void remove_observer(Mind& mind, const Term& agent, const Term& space) {
  const Vector<Term> spaces = spaces_of(mind, agent);
  std::size_t left = spaces.size();
  for (const Term& each : spaces) {
    if (space && !space.identical(each)) continue;
    mind.abolish(Term::structure(vocabulary().observer, {agent, each}));
    // An agent that has ended may have a namesake by now, which has nothing to remove.
    if (--left; mind.society.has_agent(agent)) send_focus(mind, removal(), agent, each, left == 0);
  }
}

void dismiss_observers(Mind& mind) {
  if (mind.agent.extras && mind.agent.extras->revisions) publish(mind);
  for_each_fact(mind, vocabulary().observer, {},
                [&](auto row) { send_focus(mind, removal(), row[0], row[1], true); });
}

void emit(Mind& mind, const Term& signal, const Term& audience) {
  if (!mind.agent.extras || !mind.agent.extras->revisions) return;
  const Vocabulary& v = vocabulary();
  Term literal = with_space(signal, words.default_space);
  if (audience) literal = annotate(literal, list_of({Term::structure(v.to, {audience})}));
  Term& log = mind.agent.extras->revisions;
  log = Term::cons(Term::structure(v.signal, {literal}), log);
  if (mind.society.tracing)
    log = Term::cons(Term::number(static_cast<double>(mind.current_cause())), log);
}

void publish(Mind& mind) {
  const Vocabulary& v = vocabulary();
  const Term log = std::exchange(mind.agent.extras->revisions, Term::nil());
  const BeliefTable* observers = mind.agent.beliefs.find(v.observer);
  if (observers == nullptr || observers->size() == 0) return;
  const std::span<const Term> face = sole_fact(mind, v.face);
  if (face.empty()) return;

  Changes common = net_changes(log, face[1]);
  Map<Term, Changes, TermLess> addressed;
  for (const Change& change : common)
    if (change.audience) addressed[change.audience].push_back(change);
  if (!addressed.empty())
    std::erase_if(common, [](const Change& change) { return static_cast<bool>(change.audience); });

  const Term content = content_of(common);
  const auto tell = [&](std::span<const Term> observer) {
    const auto own = addressed.find(observer[0]);
    if (own == addressed.end() && observer[1].identical(words.default_space))
      return void(send_changes(mind, observer[0], common, content));
    Changes changes;
    std::ranges::merge(common, own != addressed.end() ? own->second : Changes(),
                       std::back_inserter(changes), {}, &Change::position, &Change::position);
    move_to_space(changes, observer[1]);
    send_changes(mind, observer[0], changes);
  };
  if (common.empty()) {
    for (const auto& [agent, changes] : addressed) for_each_fact(mind, v.observer, agent, tell);
    return;
  }
  for (Row row = observers->first(); row != no_row; row = observers->next(row))
    tell(observers->arguments(row));
}

bool inform(Mind& mind, const Term& agent, const Term& removed, const Term& added) {
  const Term& annotations = vocabulary().from_perception;
  Changes changes;
  for (const Term& fact : elements(removed))
    changes.push_back({removal(), with_annotations(fact, annotations)});
  for (const Term& fact : elements(added))
    changes.push_back({addition(), with_annotations(fact, annotations)});
  return send_changes(mind, agent, changes);
}

// It is a focus that shows nothing and offers nothing.
bool attend(Mind& mind, const Term& agent) {
  const Term bond =
      list_of({Term::structure(vocabulary().in_focus, {mind.agent.name, names.none, Term::nil()})});
  return inform(mind, agent, bond, bond);
}

void perceive_message(Mind& mind, const Message& message) {
  for (const Term& change : elements(message.content)) {
    const bool is_change =
        change.has(addition()) || change.has(removal()) || change.has(vocabulary().signal);
    if (!is_change || !change[0].is_literal()) continue;
    if (mind.society.tracing) trace_change(mind, change[0], message.sender(), false);
    perceive(mind, change);
  }
  mind.note_activity();
}

}  // namespace tenet::society
