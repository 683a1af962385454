#include "world/percepts.hpp"

#include "term/literal.hpp"
#include "world/agent_system.hpp"
#include "world/desk.hpp"

namespace tenet {
namespace {

struct NoFunctions final : Functions {
  Term evaluate(const Term& /*call*/) override { return {}; }
};

}  // namespace

Percepts::Scope& Percepts::touch(const Term& agent, std::vector<Touched>& touched) {
  const auto found = own_.find(agent.bits());
  Scope& scope = !agent                ? shared_
                 : found != own_.end() ? found->second
                                       : own_.emplace(agent.bits(), Scope{agent}).first->second;
  if (scope.position < touched.size() && touched[scope.position].agent.identical(agent))
    return scope;
  scope.position = touched.size();
  touched.push_back({agent});
  if (scope.facts.has_many_tables()) scope.facts.sweep_empty_tables({});
  return scope;
}

void Percepts::add(Scope& scope, const Term& percept) {
  const Term& given = percept.annotations();
  Term annotations =
      given.is_nil() ? words.from_percept : annotation_union(given, words.from_percept);
  BeliefTable& table = scope.facts.edit(percept.functor());
  const Row row = table.find(percept.args());
  if (row == no_row) {
    log_.push_back(
        {scope.position, &table, table.add(percept.args(), std::move(annotations), true)});
    return;
  }
  if (const Term& present = table.entry(row).annotations; !present.is_nil())
    log_.push_back({scope.position, &table, row, present});
  table.set_annotations(row, std::move(annotations));
}

void Percepts::strike(const Scope& scope, BeliefTable& table, Row row) {
  if (table.entry(row).annotations.is_nil()) return;
  log_.push_back({scope.position, &table, row, table.entry(row).annotations});
  table.set_annotations(row, Term::nil());
}

void Percepts::remove(Scope& scope, const Term& pattern) {
  if (scope.facts.find(pattern.functor()) == nullptr) return;
  BeliefTable& table = scope.facts.edit(pattern.functor());
  NoFunctions none;
  Bindings bindings;
  const Term wanted = bindings.attach(pattern);
  const Bindings::Mark start = bindings.mark();
  const auto unifies = [&](const Term& a, const Term& b) { return bindings.unify(a, b, none); };
  for (BeliefTable::Scan scan = table.scan(wanted.args()); !scan.done(); bindings.restore(start)) {
    const Row row = table.take(scan, wanted.args());
    if (std::ranges::equal(wanted.args(), table.arguments(row), unifies)) strike(scope, table, row);
  }
}

void Percepts::clear(Scope& scope) {
  Stack<Term, 16> functors;
  for (const auto& [functor, table] : scope.facts.tables())
    if (table->size() > 0) functors.push(functor);
  // The order of tables follows addresses, which no program may notice.
  if (functors.size() > 1) std::ranges::sort(functors, TermLess());
  for (const Term& functor : functors) {
    BeliefTable& table = scope.facts.edit(functor);
    for (Row row = table.first(); row != no_row; row = table.next(row)) strike(scope, table, row);
  }
}

void Percepts::apply(std::span<const PerceptChange> changes, std::vector<Touched>& touched) {
  is_in_use = true;
  for (const PerceptChange& change : changes) {
    Scope& scope = touch(change.agent, touched);
    if (change.kind == PerceptChange::Kind::Add) {
      add(scope, change.literal);
    } else if (change.kind == PerceptChange::Kind::Remove) {
      remove(scope, change.literal);
    } else {
      clear(scope);
    }
    if (change.kind == PerceptChange::Kind::ClearAll)
      for (auto& [bits, own] : own_) clear(touch(own.agent, touched));
  }

  // A row that is here twice may be named twice, which does no harm.
  for (const auto& [scope, table, row, before] : log_) {
    const BeliefTable::Entry& entry = table->entry(row);
    if (entry.order == 0) continue;
    const bool is_gone = entry.annotations.is_nil();
    if (before || !is_gone) {
      const bool is_as_before = before && entry.annotations == before;
      (is_as_before ? touched[scope].renewed : touched[scope].changed)
          .push_back(table->bare_literal(row));
    }
    if (is_gone) table->remove(row);
  }
  log_.clear();
}

void AgentSystem::perceive(std::span<const PerceptChange> changes) {
  if (witness != nullptr) witness->note_percepts(changes);
  const bool is_first = !percepts.is_in_use;
  std::vector<Percepts::Touched>& touched = scratch_.touched;
  touched.clear();
  percepts.apply(changes, touched);

  // An agent sees the shared changes and its own at once, so that all removals come first.
  const auto for_all =
      std::ranges::find_if(touched, [](const Percepts::Touched& each) { return !each.agent; });
  const Percepts::Touched common =
      for_all != touched.end() ? std::move(*for_all) : Percepts::Touched();
  std::vector<bool> is_done;
  const bool concerns_all = is_first || for_all != touched.end();
  if (concerns_all && touched.size() > (for_all != touched.end() ? 1 : 0))
    is_done.resize(seats_.size());
  for (Percepts::Touched& own : touched) {
    const AgentId id = own.agent ? id_of(own.agent) : no_agent;
    if (id == no_agent) continue;
    own.changed.insert(own.changed.begin(), common.changed.begin(), common.changed.end());
    own.renewed.insert(own.renewed.begin(), common.renewed.begin(), common.renewed.end());
    show_percepts(id, own);
    if (!is_done.empty()) is_done[id] = true;
  }
  for (AgentId id = 0; concerns_all && id < seats_.size(); ++id)
    if (seats_[id].name && (is_done.empty() || !is_done[id])) show_percepts(id, common);
  if (!shared.empty()) publish_shared();
}

void AgentSystem::show_percepts(AgentId id, const Percepts::Touched& touched) {
  if (is_artifact(seats_[id])) return;
  Agent& agent = present(id);
  const bool renews = agent.deliberation && !touched.renewed.empty();
  if (agent.mirrors_percepts && touched.changed.empty() && !renews) return;
  const Sight sight = percepts.sight_of(agent.name);
  if (agent.preempted != no_handle) {
    agent.mirrors_percepts = false;
    // Copies share their tables.
    return give(id, Input([own = sight[0] != nullptr ? *sight[0] : BeliefBase(),
                           common = *sight[1]](Mind& mind) {
                  mind.agent.mirrors_percepts = false;
                  mind.perceive({&own, &common}, {});
                }));
  }
  schedule(id);
  Desk desk(*this, &agent, id);
  Mind mind(agent, desk);
  mind.perceive(sight, touched.changed);
  if (renews) mind.perceive(sight, touched.renewed);
  agent.has_tasks = true;
  mind.note_activity();
}

}  // namespace tenet
