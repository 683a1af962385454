#include "mind/declared/shared_beliefs.hpp"

#include <ranges>

namespace tenet {
namespace {

std::uint32_t watch_key(const Term& key, Positions shape) {
  return Topic::of(beliefs_of(key.functor()), key.args(), shape).key;
}

}  // namespace

const BeliefDeclaration* SharedBeliefs::declare(
    std::shared_ptr<const BeliefDeclaration> declaration) {
  Shared& shared = predicates_[declaration->head.functor()];
  if (shared.declaration)
    return shared.declaration->agrees_with(*declaration) ? nullptr : shared.declaration.get();
  shared.ledger.emplace(*declaration);
  shared.declaration = std::move(declaration);
  return nullptr;
}

void SharedBeliefs::borrow(const SharedBeliefs& original) {
  beliefs = original.beliefs;
  for (const auto& [functor, shared] : original.predicates_) {
    declare(shared.declaration);
    ledger(functor).borrow(shared.ledger.value());
  }
}

void SharedBeliefs::write(Change change, bool at_end) {
  ledger(change.key.functor()).put(beliefs, change.before, change.after, at_end);
  if (change.after.origin.how == Origin::How::Initial) initial_news_.insert(change.key);
  writes_.emplace_back(std::move(change), at_end);
}

void SharedBeliefs::take_back_writes() {
  for (const auto& [change, at_end] :
       std::span(writes_).subspan(taken_back_) | std::views::reverse) {
    Ledger& book = ledger(change.key.functor());
    book.put(beliefs, book.find(beliefs, change.key.args()), change.before);
  }
  taken_back_ = writes_.size();
}

std::vector<SharedBeliefs::Change> SharedBeliefs::commit_writes() {
  take_back_writes();
  initial_news_.clear();
  std::vector<Change> net;
  std::map<Term, std::size_t, TermLess> places;
  for (auto& [change, at_end] : std::exchange(writes_, {})) {
    Ledger& book = ledger(change.key.functor());
    change.before = book.find(beliefs, change.key.args());
    book.put(beliefs, change.before, change.after, at_end);
    const auto [place, is_first] = places.try_emplace(change.key, net.size());
    if (is_first) {
      net.push_back(std::move(change));
    } else {
      net[place->second].writer = change.writer;
      net[place->second].after = change.after;
    }
  }
  taken_back_ = 0;
  for (const Term& key : std::exchange(touched_, {})) net.push_back({.key = key});
  return net;
}

std::vector<std::pair<SharedBeliefs::Change, bool>> SharedBeliefs::take_writes() {
  take_back_writes();
  initial_news_.clear();
  taken_back_ = 0;
  for (const Term& key : std::exchange(touched_, {}))
    writes_.emplace_back(Change{.key = key}, false);
  return std::exchange(writes_, {});
}

std::vector<SharedBeliefs::Change> SharedBeliefs::expire(Time now) {
  std::vector<Change> changes;
  for (auto& [functor, shared] : predicates_) {
    while (const auto expiry = shared.ledger->next_expiry(beliefs, now)) {
      const auto& [before, after] = *expiry;
      shared.ledger->put(beliefs, before, after);
      changes.push_back({{}, before, after, shared.ledger->key_of(before.fact.args())});
    }
  }
  return changes;
}

std::vector<SharedBeliefs::Swap> SharedBeliefs::take_swaps() {
  std::ranges::stable_sort(swaps_, {}, [this](const Swap& swap) { return last_wins[swap.agent]; });
  return std::exchange(swaps_, {});
}

Time SharedBeliefs::next_due() const {
  Time due = never;
  for (const auto& [functor, shared] : predicates_) due = std::min(due, shared.ledger->next_due());
  return due;
}

std::vector<Term> SharedBeliefs::functors() const {
  std::vector<Term> all;
  for (const auto& [functor, shared] : predicates_) all.push_back(functor);
  return all;
}

void SharedBeliefs::listen(const Term& agent, const Term& functor) {
  if (predicates_.find(functor)->listeners.insert(agent).second && attention)
    attention->push_back({agent, functor, true});
}

void SharedBeliefs::watch(const Term& agent, const Term& functor, std::span<const Term> args,
                          const Topic& topic) {
  Shared& shared = *predicates_.find(functor);
  shared.shapes.insert(topic.bound);
  Watchers& watchers = shared.watchers[topic.key];
  if (!watchers.pattern && attention) watchers.pattern = topic.pattern(functor, args);
  if (watchers.agents.insert(agent).second && attention)
    attention->push_back({agent, topic.pattern(functor, args)});
}

void SharedBeliefs::unwatch(const Term& agent, const Term& key) {
  Shared& shared = *predicates_.find(key.functor());
  for (const Positions shape : shared.shapes) {
    const auto watchers = shared.watchers.find(watch_key(key, shape));
    if (watchers == shared.watchers.end() || watchers->second.agents.erase(agent) == 0) continue;
    if (attention) attention->push_back({agent, watchers->second.pattern, false, false});
    if (watchers->second.agents.empty()) shared.watchers.erase(watchers);
  }
}

void SharedBeliefs::keep_watchers(const std::function<bool(const Term&)>& is_here) {
  for (auto& [functor, shared] : predicates_) {
    for (auto& [key, watchers] : shared.watchers)
      std::erase_if(watchers.agents, std::not_fn(is_here));
    std::erase_if(shared.watchers, [](const auto& entry) { return entry.second.agents.empty(); });
  }
}

SharedBeliefs::Names SharedBeliefs::audience(const Term& key) const {
  const Shared& shared = *predicates_.find(key.functor());
  Names agents = shared.listeners;
  for (const Positions shape : shared.shapes)
    if (const auto watchers = shared.watchers.find(watch_key(key, shape));
        watchers != shared.watchers.end())
      agents.insert(watchers->second.agents.begin(), watchers->second.agents.end());
  return agents;
}

// Its watches go when they are next found to lead nowhere.
std::vector<Term> SharedBeliefs::forget(const Term& agent) {
  last_wins.erase(agent);
  std::vector<Term> unfinished;
  for (auto& [functor, shared] : predicates_) {
    shared.listeners.erase(agent);
    const std::size_t earlier = unfinished.size();
    for (const auto& [key, refreshing] : shared.ledger->refreshes)
      if (refreshing.runner.identical(agent)) unfinished.push_back(key);
    for (const Term& key : std::span(unfinished).subspan(earlier))
      shared.ledger->refreshes.erase(key);
  }
  return unfinished;
}

}  // namespace tenet
