// The likenesses of the parts of a stage.
#include "verify/likeness.hpp"
#include "verify/stage.hpp"
#include "world/desk.hpp"

namespace tenet::verify {

std::string Stage::likeness_of(Seat seat, Lexicon& lexicon) {
  Agent& agent = system_.present(seat);
  Desk desk(system_, &agent, seat);
  Mind mind(agent, desk);
  Likeness likeness(production_.shown, system_.clock.now);
  likeness.add_agent(mind, lexicon);

  const Part& part = parts_[seat];
  likeness.add("has_failed", bool{system_.seats_[seat].has_failed});
  likeness.add("questions", part.questions);
  for (const ActionRequest& call : part.calls) {
    likeness.add("call", call.id);
    likeness.add("action", call.action);
  }
  if (!system_.seats_[seat].has_delayed_inputs) return likeness.finish();
  // The outside gives nothing to an agent that is in a query.
  for (const AgentSystem::Delayed& input : system_.delayed_inputs_.at(seat)) {
    if (const auto* change = std::get_if<SharedBeliefs::Change>(&input)) {
      likeness.add_change(*change, system_.shared.ledger(change->key.functor()).declaration());
    } else {
      likeness.add("notice", std::get<AgentSystem::Notice>(input).delay_ms);
    }
  }
  return likeness.finish();
}

std::string Stage::likeness_of(const Message& message) const {
  Likeness likeness(production_.shown, system_.clock.now);
  likeness.add_message(message);
  return likeness.finish();
}

std::pair<std::string, std::string> Stage::likeness() const {
  const Time now = system_.clock.now;
  Likeness roster(production_.shown, now);
  if (production_.shown.has(Fate::Use::Clock)) roster.add("clock", now - system_.clock.start);
  for (Seat seat = 0; seat < seats(); ++seat) {
    roster.add("seat", seat + 1);
    roster.add("name", name_at(seat));
    if (!name_at(seat)) continue;
    for (const std::string& service : system_.directory_.services_of(name_at(seat))) {
      const Directory::Service& lists = system_.directory_.find(service);
      if (lists.providers.contains(name_at(seat))) roster.add("provides", Term::string(service));
      if (lists.subscribers.contains(name_at(seat))) roster.add("follows", Term::string(service));
    }
  }
  roster.add("free", system_.free_seats_);
  for (const Term& name : system_.promised_names_) roster.add("promised", name);
  for (const auto& [name, suffix] : system_.name_suffixes_) {
    roster.add("stem", name);
    roster.add("suffix", suffix);
  }
  roster.add("namespaces", const_cast<Loader&>(system_.loader_).numbering().last);

  Likeness rest(production_.shown, now);
  rest.add("stopped", system_.stopped);
  rest.add("stops_at", system_.stop_time_);
  rest.add("status", system_.exit_status);
  for (const auto& [seat, time] : system_.deaths_) {
    rest.add("dying", seat + 1);
    rest.add("at", time);
  }
  rest.add("requests", requests_);
  const WorldStatus world = status();
  rest.add("finished", std::to_string(world.finished));
  rest.add("lagging", std::to_string(world.lagging));
  if (!system_.shared.empty()) add_shared(rest);
  return {rest.finish(), roster.finish()};
}

void Stage::add_shared_facts(Likeness& likeness, SharedBeliefs& shared) const {
  likeness.add("view", true);
  for (const Term& functor : shared.functors())
    likeness.add_declared(shared.beliefs, shared.ledger(functor));
  for (Seat seat = 0; seat < seats(); ++seat) {
    for (const auto& [functor, cursor] : parts_[seat].shared_scans) {
      likeness.add("scan", seat + 1);
      likeness.add_place(shared.beliefs.find(functor), cursor);
    }
  }
}

// The writes of a round count by what they come to, or an agent that loops would never repeat.
void Stage::add_shared(Likeness& likeness) const {
  SharedBeliefs shared = system_.shared;
  add_shared_facts(likeness, shared);
  for (const auto& [functor, predicate] : shared.predicates_) {
    likeness.add("predicate", functor);
    for (const Term& agent : predicate.listeners) likeness.add("listener", agent);
    for (const auto& [key, watchers] : predicate.watchers) {
      likeness.add("topic", key);
      for (const Term& agent : watchers.agents) likeness.add("watcher", agent);
    }
  }
  for (const auto& [fact, is_known] : std::as_const(shared.initial_facts))
    likeness.add("initial", fact);
  std::map<std::uint64_t, Term> winners;
  for (const auto& [agent, win] : shared.last_wins)
    if (win != 0) winners.emplace(win, agent);
  for (const auto& [win, agent] : winners) likeness.add("won", agent);
  if (!shared.has_news()) return;

  for (const SharedBeliefs::Swap& swap : shared.swaps_) {
    likeness.add("swapper", swap.agent);
    likeness.add("expected", swap.expected);
    const Record& record = swap.replacement;
    likeness.add_record(record, shared.ledger(record.fact.functor()).declaration());
  }
  if (shared.writes_.size() > shared.taken_back_) {
    likeness.add("writing", shared.writes_.back().first.writer);
    shared.take_back_writes();
    add_shared_facts(likeness, shared);
  }
  for (const SharedBeliefs::Change& change : shared.commit_writes())
    likeness.add_change(change, shared.ledger(change.key.functor()).declaration());
  add_shared_facts(likeness, shared);
}

}  // namespace tenet::verify
