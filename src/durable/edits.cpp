#include "durable/edits.hpp"

#include <fmt/format.h>

#include <ranges>

#include "mind/names.hpp"
#include "term/literal.hpp"

namespace tenet::durable {
namespace {

using Counts = boost::unordered_flat_map<Digest, std::int32_t>;

// For each of `now`, whether it is new. `left` ends up with those that have gone.
std::vector<bool> additions(const std::vector<Digest>& before, const std::vector<Digest>& now,
                            Counts& left) {
  for (const Digest each : before) ++left[each];
  std::vector<bool> is_new;
  is_new.reserve(now.size());
  for (const Digest each : now) is_new.push_back(--left[each] < 0);
  boost::unordered::erase_if(left, [](const auto& entry) { return entry.second <= 0; });
  return is_new;
}

template <class Visit>
void visit_rows(Agent& agent, Visit visit) {
  std::vector<Term> functors;
  for (const auto& [functor, table] : agent.beliefs.tables()) functors.push_back(functor);
  for (const Term& functor : functors) {
    BeliefTable& table = agent.beliefs.edit(functor);
    for (Row row = table.first(), next = no_row; row != no_row; row = next) {
      next = table.next(row);
      visit(functor, table, row);
    }
  }
}

// Rules are code, so those that the edit took away go, and so does what a `derive` that it took
// away had given. Facts are state, and stay.
void remove_outdated(Scribe& scribe, const Counts& gone) {
  const Catalog* catalog = scribe.edition.catalog.get();
  std::vector<std::string> kept;
  visit_rows(scribe.agent, [&](const Term& functor, BeliefTable& table, Row row) {
    const BeliefTable::Entry& entry = table.entry(row);
    if (entry.rule != nullptr) {
      if (scribe.is_outdated(*entry.rule)) table.remove(row);
      return;
    }
    const Catalog::Predicate* predicate =
        catalog != nullptr ? catalog->predicates.find(functor) : nullptr;
    if (predicate == nullptr && !entry.annotations.identical(words.from_self)) {
      const Term others = annotation_difference(entry.annotations, names.from_derivation);
      if (!has_source(others) && others != entry.annotations) return void(table.remove(row));
      if (others != entry.annotations) table.set_annotations(row, others);
    }
    if (!gone.empty() && !table.is_mutable() && gone.contains(digest_of_fact(table.literal(row))))
      kept.push_back(in_words(table.bare_literal(row)));
  });
  if (kept.empty()) return;
  const std::size_t named = std::min<std::size_t>(kept.size(), 5);
  scribe.mind.warn(
      {}, fmt::format("it still believes what is no longer among its initial beliefs: {}{}",
                      fmt::join(std::span(kept).first(named), ", "),
                      named < kept.size() ? fmt::format(" and {} more", kept.size() - named) : ""));
}

// Where a predicate has rules, the order of its clauses matters. So those of the source are put
// behind all others again, as they now stand in it.
void move_to_end(Agent& agent, const Program::Belief& belief) {
  const Term& head = belief.rule ? belief.rule->head() : belief.fact;
  BeliefTable& table = agent.beliefs.edit(head.functor());
  Row row = belief.rule ? table.first() : (head.is_open() ? no_row : table.find(head.args()));
  while (row != no_row && table.entry(row).rule != belief.rule.get()) row = table.next(row);
  if (row == no_row) return;
  const Term annotations = table.entry(row).annotations;
  table.remove(row);
  belief.rule ? table.add_rule(belief.rule, annotations, true)
              : table.add(head.args(), annotations, true);
}

void adopt_additions(Scribe& scribe, const Manifest& earlier) {
  Mind& mind = scribe.mind;
  const Program& program = scribe.edition.program;
  Counts gone;
  const std::vector<bool> is_new =
      additions(earlier.beliefs, scribe.edition.manifest().beliefs, gone);
  remove_outdated(scribe, gone);

  std::set<std::uint64_t> ruled;
  for (const Program::Belief& belief : program.beliefs)
    if (belief.rule) ruled.insert(belief.rule->head().functor().bits());
  const auto is_ruled = [&](const Program::Belief& belief) {
    return belief.rule || ruled.contains(belief.fact.functor().bits());
  };
  const bool has_changed = earlier.beliefs != scribe.edition.manifest().beliefs;
  for (std::size_t i = 0; i < is_new.size() && has_changed; ++i) {
    if (!is_ruled(program.beliefs[i])) continue;
    is_new[i] ? mind.adopt_belief(program.beliefs[i], true)
              : move_to_end(mind.agent, program.beliefs[i]);
  }
  for (std::size_t i = is_new.size(); i-- > 0;)
    if (is_new[i] && !is_ruled(program.beliefs[i])) mind.adopt_belief(program.beliefs[i], false);

  Counts unused;
  const std::vector<bool> is_new_goal =
      additions(earlier.goals, scribe.edition.manifest().goals, unused);
  for (std::size_t i = 0; i < is_new_goal.size(); ++i)
    if (is_new_goal[i]) mind.adopt_goal(program.goals[i]);
}

// It was part of the way through the plans that there were.
void choose_again(Mind& mind, Intention& intention) {
  const Frame& top = intention.top();
  intention.cut(top.choices);
  intention.solutions.clear();
  intention.bindings.restore({top.goal + intention.functor(top).arity(), top.start.trail});
  mind.agent.preempted = no_handle;
  mind.agent.extra().options = {};
  mind.queue_event_of(intention);
}

void reconcile_declarations(Mind& mind) {
  Deliberation& state = *mind.agent.deliberation;
  state.refreshes_to_start.extract_if([&](const Term& key) {
    const Catalog::Predicate* predicate = state.catalog->predicates.find(key.functor());
    return predicate == nullptr || predicate->belief == nullptr || !predicate->belief->refresh;
  });
  std::vector<std::uint64_t> unapprovable;
  for (const auto& [id, flight] : state.flights)
    if (!flight.is_sent && flight.declaration == nullptr) unapprovable.push_back(id);
  for (const std::uint64_t id : unapprovable)
    Deliberator(mind).give_up(id, "denied", "is no longer declared");
  Deliberator(mind).reconcile();
}

}  // namespace

void apply_edit(Scribe& scribe, const Manifest& earlier) {
  Mind& mind = scribe.mind;
  Agent& agent = scribe.agent;
  if (agent.preempted != no_handle && agent.intention(agent.preempted).top().has(Frame::Pending))
    choose_again(mind, agent.intention(agent.preempted));
  if (agent.deliberation) reconcile_declarations(mind);
  adopt_additions(scribe, earlier);
  // A rule that a wait reads may have changed.
  for (const Box<Intention>& intention : agent.intentions)
    if (intention && intention->handle != agent.preempted &&
        (intention->waits_for(Wait::Kind::Formula) || intention->waits_for(Wait::Kind::Refresh)))
      mind.wake(*intention);
  agent.has_tasks = true;
}

void drop_undeclared(Scribe& scribe, std::uint32_t index, Misfits& misfits) {
  Slab<Instance>& instances = scribe.agent.deliberation->instances;
  const Instance& instance = instances[index];
  const std::string goal = in_words(instance.goal);
  if (!instance.members.empty() || !instance.callers.empty()) {
    if (++misfits.total <= Misfits::max_named)
      misfits.problems.push_back(
          {.code = "state-misfit",
           .message =
               fmt::format("[{}] is pursuing {}, and the program no longer declares that desire",
                           scribe.dossier.owner, goal),
           .help = "nothing has been changed; keep the declaration until the goal has ended"});
    return;
  }
  if (instance.is_alive())
    scribe.mind.warn({},
                     fmt::format("the desire {} is dropped, since it is no longer declared", goal));
  instances.remove(index);
}

const BeliefDeclaration* namesake_of(const Term& functor, const Declarations& declarations) {
  const Symbol& stored = functor.symbol();
  const auto found =
      std::ranges::find_if(declarations.beliefs, [&](const BeliefDeclaration& belief) {
        const Symbol& declared = belief.head.symbol();
        return declared.name == stored.name && declared.space.identical(stored.space) &&
               declared.negated == stored.negated && declared.arity != stored.arity;
      });
  return found != declarations.beliefs.end() ? &*found : nullptr;
}

}  // namespace tenet::durable
