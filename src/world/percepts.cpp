#include "world/percepts.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include "term/hash.hpp"
#include "term/literal.hpp"
#include "world/agent_system.hpp"
#include "world/desk.hpp"

namespace tenet {
namespace {

// Up to this many, looking at each is quicker than hashing.
constexpr std::size_t few_changes = 8;

struct NoFunctions final : Functions {
  Term evaluate(const Term& /*call*/) override { return {}; }
};

Row row_of(const BeliefTable* table, const Term& fact) {
  return table != nullptr && table->size() > 0 ? table->find(fact.args()) : no_row;
}

}  // namespace

BeliefBase& Percepts::facts_of(const Term& agent) {
  if (!agent) return shared_;
  const auto found = own_.find(agent.bits());
  return (found != own_.end() ? found : own_.emplace(agent.bits(), Own{agent}).first)->second.facts;
}

void Percepts::add(const Term& agent, const Term& percept) {
  const Term& given = percept.annotations();
  Term annotations =
      given.is_nil() ? words.from_percept : annotation_union(given, words.from_percept);
  BeliefTable& table = facts_of(agent).edit(percept.functor());
  const Row row = row_of(&table, percept);
  log_.push_back({agent, with_annotations(percept, Term::nil()),
                  row != no_row ? table.entry(row).annotations : Term()});
  row != no_row ? table.set_annotations(row, std::move(annotations))
                : void(table.add(percept.args(), std::move(annotations), true));
}

void Percepts::remove(const Term& agent, const Term& pattern) {
  BeliefBase& facts = facts_of(agent);
  if (facts.find(pattern.functor()) == nullptr) return;
  BeliefTable& table = facts.edit(pattern.functor());
  NoFunctions none;
  Bindings bindings;
  const Term wanted = bindings.attach(with_annotations(pattern, Term::nil()));
  const Bindings::Mark start = bindings.mark();
  for (BeliefTable::Scan scan = table.scan(wanted.args()); !scan.done(); bindings.restore(start)) {
    const Row row = table.take(scan, wanted.args());
    Term fact = table.bare_literal(row);
    if (!bindings.unify(wanted, fact, none)) continue;
    log_.push_back({agent, std::move(fact), table.entry(row).annotations});
    table.remove(row);
  }
}

void Percepts::clear(const Term& agent) {
  BeliefBase& facts = facts_of(agent);
  Stack<Term, 16> functors;
  for (const auto& [functor, table] : facts.tables())
    if (table->size() > 0) functors.push(functor);
  // The order of tables follows addresses, which no program may notice.
  std::ranges::sort(functors, TermLess());
  for (const Term& functor : functors) {
    for (BeliefTable& table = facts.edit(functor); table.size() > 0;) {
      const Row row = table.first();
      log_.push_back({agent, table.bare_literal(row), table.entry(row).annotations});
      table.remove(row);
    }
  }
  if (facts.has_many_tables()) facts.sweep_empty_tables({});
  if (functors.empty()) log_.push_back({agent, {}, {}});
}

void Percepts::apply(std::span<const PerceptChange> changes, std::vector<Touched>& touched) {
  is_in_use = true;
  for (const PerceptChange& change : changes) {
    if (change.kind == PerceptChange::Kind::Add) {
      add(change.agent, change.literal);
    } else if (change.kind == PerceptChange::Kind::Remove) {
      remove(change.agent, change.literal);
    } else {
      clear(change.agent);
    }
    if (change.kind == PerceptChange::Kind::ClearAll)
      for (const auto& [bits, own] : own_) clear(own.agent);
  }

  const auto same = [](const Before* a, const Before* b) {
    return a->agent.identical(b->agent) && a->fact == b->fact;
  };
  const auto hash_of = [](const Before* each) {
    return mix_hash(each->agent.bits(), hash(each->fact));
  };
  boost::unordered_flat_map<const Before*, bool, decltype(hash_of), decltype(same)> seen;
  boost::unordered_flat_map<std::uint64_t, std::size_t> positions;
  const bool is_few = log_.size() <= few_changes;
  const auto is_first = [&](const Before& before) {
    if (!is_few) return seen.emplace(&before, true).second;
    return std::none_of(std::as_const(log_).data(), &before,
                        [&](const Before& other) { return other.fact && same(&other, &before); });
  };
  const auto entry_for = [&](const Term& agent) -> Touched& {
    const auto is_its = [&](const Touched& each) { return each.agent.identical(agent); };
    const std::size_t position =
        is_few ? std::ranges::find_if(touched, is_its) - touched.begin()
               : positions.try_emplace(agent.bits(), touched.size()).first->second;
    return position < touched.size() ? touched[position] : touched.emplace_back(Touched{agent});
  };
  for (const Before& before : log_) {
    Touched& entry = entry_for(before.agent);
    if (!before.fact || !is_first(before)) continue;
    const BeliefTable* table = facts_of(before.agent).find(before.fact.functor());
    const Row row = row_of(table, before.fact);
    if (row == no_row && !before.annotations) continue;
    const bool is_as_before =
        row != no_row && before.annotations && table->entry(row).annotations == before.annotations;
    (is_as_before ? entry.renewed : entry.changed).push_back(before.fact);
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
  if (concerns_all && touched.size() > 1) is_done.resize(seats_.size());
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
