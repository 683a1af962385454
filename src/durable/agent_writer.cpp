#include <numeric>

#include "durable/agent_image.hpp"
#include "durable/choice_rows.hpp"

namespace tenet::durable {
namespace {

Value slot_key(std::uint64_t number) { return static_cast<std::int64_t>(number); }

std::vector<std::uint32_t> numbers_below(std::uint32_t end) {
  std::vector<std::uint32_t> all(end);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

std::string status_of(const Intention& intention) {
  if (intention.suspended) return "suspended";
  if (intention.state != Intention::State::Waiting) return "ready";
  std::string status =
      "waiting: " + std::string(wait_words[static_cast<std::size_t>(intention.wait.kind)]);
  std::ranges::replace(status, '_', ' ');
  return status;
}

}  // namespace

template <class Key, class Item, class Less>
std::vector<Key> AgentImage::marked(MarkedMap<Key, Item, Less>& map) const {
  if (writes_all_) map.stop_marking();
  return map.take_marks();
}

template <class Item>
std::vector<std::uint32_t> AgentImage::marked(Slab<Item>& slab) const {
  std::vector<std::uint32_t> indexes =
      writes_all_ || !slab.marks ? numbers_below(slab.extent()) : slab.marks->marked();
  slab.marks ? slab.marks->clear() : void(slab.marks = Box<Marks>::make());
  return indexes;
}

void AgentImage::write(Mind& mind, Bindery& bindery, const Values& roster,
                       const DescribeSeat& describe_seat) {
  Scribe scribe(mind, dossier_, bindery.codebook);
  Changes& changes = bindery.changes;
  write_beliefs(scribe, bindery);
  plans_.write(scribe, changes);
  write_intentions(scribe, changes);
  if (mind.agent.extras) write_extras(scribe, changes);
  if (mind.agent.deliberation) write_deliberation(scribe, changes);
  if (writes_all_) dossier_.forget(schema().agents, {});
  dossier_.put(changes, schema().agents, {}, scribe.write([&](Form& form) {
    scribe.describe_agent(form);
    describe_seat(form);
  }),
               [&](Values& row) { row.insert(row.end(), roster.begin(), roster.end()); });
  dossier_.settle(changes);
  mind.agent.journal->intentions.clear();
  forget_patterns(mind.agent);
  has_rows_ = true;
  writes_all_ = false;
}

void AgentImage::write_beliefs(Scribe& scribe, Bindery& bindery) {
  Agent& agent = scribe.agent;
  BeliefRows rows(agent.beliefs, dossier_, &scribe, bindery.changes);
  const std::size_t written_before = bindery.written_tables.size();
  const Catalog* catalog = scribe.edition.catalog.get();
  for (const auto& [functor, table] : agent.beliefs.tables()) {
    const Catalog::Predicate* predicate =
        catalog != nullptr ? catalog->predicates.find(functor) : nullptr;
    if (predicate == nullptr || predicate->belief == nullptr)
      rows.write(functor, nullptr, !has_rows_, bindery.written_tables);
  }
  for (std::size_t i = 0; catalog != nullptr && i < agent.deliberation->ledgers.size(); ++i) {
    Ledger& ledger = agent.deliberation->ledgers[i];
    rows.write(ledger.declaration().head.functor(), &ledger, !has_rows_, bindery.written_tables);
    for (const Term& key : marked(ledger.refreshes))
      dossier_.put_part(bindery.changes, "refresh", key_for(key), key,
                        ledger.refreshes.contains(key),
                        [&](Form& form) { describe(form, ledger.refreshes.unmarked().at(key)); });
  }

  const std::size_t count = agent.beliefs.tables().size();
  if (std::exchange(predicates_, count) == count && !writes_all_ &&
      bindery.written_tables.size() == written_before)
    return;
  std::vector<Term> functors;
  for (const auto& [functor, table] : agent.beliefs.tables()) functors.push_back(functor);
  dossier_.put_part(bindery.changes, "predicates", "", 0, count > 0, [&](Form& form) {
    form.records("all", functors,
                 [&](Term& functor) { BeliefRows::describe_counts(form, agent.beliefs, functor); });
  });
}

void AgentImage::write_intentions(Scribe& scribe, Changes& changes) {
  Agent& agent = scribe.agent;
  for (const Handle handle :
       writes_all_ ? numbers_below(agent.intentions.size()) : agent.journal->intentions.marked()) {
    if (handle >= agent.intentions.size() || !agent.intentions[handle]) {
      dossier_.erase(changes, schema().intentions, {slot_key(handle)});
      continue;
    }
    Intention& intention = *agent.intentions[handle];
    dossier_.put(
        changes, schema().intentions, {slot_key(handle)},
        scribe.write([&](Form& form) { scribe.describe(form, intention); }), [&](Values& row) {
          row.emplace_back(intention.frames.empty() ? "winding up"
                                                    : as_utf8(Mind::describe_goal(intention, 0)));
          row.emplace_back(status_of(intention));
          row.push_back(place_column(scribe.mind.current_span(intention)));
        });
  }
}

void AgentImage::write_extras(Scribe& scribe, Changes& changes) {
  Extras& extras = *scribe.agent.extras;
  for (TimerKey key : marked(extras.timers)) {
    const auto timer = extras.timers.unmarked().find(key);
    dossier_.put_part(changes, "timer", std::to_string(key.serial), key.serial,
                      timer != extras.timers.end() && !Scribe::has_owner(timer->second),
                      [&](Form& form) { scribe.describe(form, key, timer->second); });
  }
  for (const std::uint64_t id : marked(extras.forks))
    dossier_.put_part(changes, "fork", std::to_string(id), id, extras.forks.contains(id),
                      [&](Form& form) { scribe.describe(form, extras.forks.unmarked().at(id)); });
}

void AgentImage::write_deliberation(Scribe& scribe, Changes& changes) {
  Deliberation& state = *scribe.agent.deliberation;
  dossier_.put_part(changes, "deliberation", "", 0, true,
                    [&](Form& form) { scribe.describe(form, state); });
  if (state.reconsideration)
    dossier_.put_part(changes, "policy", "", 0, true,
                      [&](Form& form) { scribe.describe(form, *state.reconsideration); });
  if (state.choices) write_choices(state, dossier_, changes, writes_all_);

  for (const std::uint32_t index : marked(state.instances)) {
    Instance& instance = state.instances.items[index];
    if (!instance.goal) {
      dossier_.erase(changes, schema().desires, {slot_key(index)});
      continue;
    }
    dossier_.put(
        changes, schema().desires, {slot_key(index)},
        scribe.write([&](Form& form) { scribe.describe(form, instance, index); }),
        [&](Values& row) {
          row.emplace_back(as_utf8(readable(instance.goal)));
          row.emplace_back(std::string(instance_words[static_cast<std::size_t>(instance.state)]));
          row.emplace_back(as_utf8(instance.reason));
        });
  }
  for (const std::uint32_t index : marked(state.nodes))
    dossier_.put_part(changes, "solution", std::to_string(index), index,
                      static_cast<bool>(state.nodes.items[index].values),
                      [&](Form& form) { scribe.describe(form, state.nodes.items[index], index); });
  for (const std::uint32_t index : marked(state.monitors))
    dossier_.put_part(changes, "while", std::to_string(index), index,
                      static_cast<bool>(state.monitors.items[index].formula), [&](Form& form) {
                        scribe.describe(form, state.monitors.items[index], index);
                      });
  for (const Term& call : marked(state.yields))
    dossier_.put_part(changes, "yields", key_for(call), call, state.yields.contains(call),
                      [&](Form& form) { form.field("facts", state.yields.unmarked().at(call)); });

  for (const std::uint64_t id : marked(state.flights)) {
    if (!state.flights.contains(id)) {
      dossier_.erase(changes, schema().actions, {slot_key(id)});
      continue;
    }
    Flight& flight = state.flights.unmarked().at(id);
    dossier_.put(changes, schema().actions, {slot_key(id)},
                 scribe.write([&](Form& form) { scribe.describe(form, flight, id); }),
                 [&](Values& row) {
                   row.emplace_back(as_utf8(in_words(flight.call)));
                   row.emplace_back(flight.is_sent ? "sent" : "waits for approval");
                 });
  }
}

void AgentImage::forget_patterns(Agent& agent) {
  auto& patterns = agent.journal->patterns;
  if (patterns.size() <= patterns_in_use_ * 2 + 64 || agent.noting_reads) return;
  std::erase_if(patterns, [&](const auto& entry) {
    return !agent.extra().watches.has(entry.first) &&
           !(agent.deliberation && agent.deliberation->watches.has(entry.first));
  });
  patterns_in_use_ = patterns.size();
}

}  // namespace tenet::durable
