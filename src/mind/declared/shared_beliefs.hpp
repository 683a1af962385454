// The beliefs declared `shared`: held once, for every agent that declares them.
//
// An agent writes in place, so it reads what it wrote. Its writes are taken back when its slice
// ends and made for good, in agent order, when the round does.
#pragma once

#include <functional>
#include <set>

#include "mind/declared/ledger.hpp"
#include "mind/watches.hpp"

namespace tenet {

namespace verify {
class Stage;
}

class SharedBeliefs {
 public:
  using Names = std::set<Term, TermLess>;

  struct Change {
    Term writer;  // None if it was the clock, or if the writer must be told as well.
    Record before;
    Record after;
    Term key;
  };

  struct Swap {
    Term agent;
    Term expected;  // A pattern, or `none` for a key that has no fresh fact.
    Record replacement;
  };

  // An agent has begun or ceased to watch a pattern, or to listen to a functor.
  struct Attention {
    Term agent;
    Term subject;
    bool is_listening = false;
    bool has_begun = true;
  };

  // Returns an earlier declaration that this one contradicts, or null.
  const BeliefDeclaration* declare(std::shared_ptr<const BeliefDeclaration> declaration);
  // Takes up the facts of `original`, which must outlive it unchanged, and none of its audience.
  void borrow(const SharedBeliefs& original);
  bool empty() const { return predicates_.size() == 0; }
  bool has(const Term& functor) const { return predicates_.find(functor) != nullptr; }
  Ledger& ledger(const Term& functor) { return predicates_.find(functor)->ledger.value(); }
  // True the first time that any agent starts with this fact.
  bool is_new_initial(const Term& fact) { return initial_facts.emplace(fact, true).second; }
  // Whether an agent has started with a fact of this key, and the others have yet to be told.
  bool is_initial_news(const Term& key) const { return initial_news_.contains(key); }
  // For a cluster, whose log has taken this fact, perhaps from another node.
  void settle_initial(const Term& fact, const Term& key) {
    is_new_initial(fact);
    initial_news_.erase(key);
  }

  void write(Change change, bool at_end);
  // For the end of a refresh that changed nothing: those who wait for it must still be told.
  void touch(const Term& key) { touched_.push_back(key); }
  void request(Swap swap) { swaps_.push_back(std::move(swap)); }
  void take_back_writes();
  // Whether another agent has written in place, and its writes have not been taken back.
  bool is_in_use_by_another(const Term& agent) const {
    return writes_.size() > taken_back_ && !writes_.back().first.writer.identical(agent);
  }
  bool has_news() const { return !writes_.empty() || !touched_.empty() || !swaps_.empty(); }
  // These return the net change for each key.
  std::vector<Change> commit_writes();
  std::vector<Change> expire(Time now);
  // For a cluster, which makes them elsewhere. Each has whether it goes at the end, and one for a
  // key that was only touched has no fact.
  std::vector<std::pair<Change, bool>> take_writes();
  // The agent that has gone longest without winning one comes first.
  std::vector<Swap> take_swaps();
  void note_swap_won(const Term& agent) { last_wins[agent] = ++wins; }
  Time next_due() const;

  // Who is told of a change: agents with a plan for the predicate, and those that watch its key.
  void listen(const Term& agent, const Term& functor);
  void watch(const Term& agent, const Term& functor, std::span<const Term> args,
             const Topic& topic);
  void unwatch(const Term& agent, const Term& key);
  // For a cluster, whose store keeps the watches of agents that are not here.
  void keep_watchers(const std::function<bool(const Term&)>& is_here);
  Names audience(const Term& key) const;
  // Returns the keys whose refreshes it leaves unfinished.
  std::vector<Term> forget(const Term& agent);

  std::vector<Term> functors() const;

  BeliefBase beliefs;
  // For a store.
  MarkedMap<Term, bool, TermLess> initial_facts;
  std::map<Term, std::uint64_t, TermLess> last_wins;
  std::uint64_t wins = 0;
  std::optional<std::vector<Attention>> attention;  // Kept only once it has a value.
  // Likewise, for a cluster: who has raised an event for each initial fact on starting, and so must
  // not be told of it by the log.
  std::optional<std::map<Term, Names, TermLess>> initial_events;

 private:
  friend class verify::Stage;

  struct Watchers {
    Names agents;
    Term pattern;  // Only for `attention`.
  };
  struct Shared {
    std::shared_ptr<const BeliefDeclaration> declaration;
    std::optional<Ledger> ledger;
    Names listeners;
    std::set<Positions> shapes;
    std::map<std::uint32_t, Watchers> watchers;
  };

  SymbolMap<Shared> predicates_;
  std::vector<std::pair<Change, bool>> writes_;
  std::size_t taken_back_ = 0;
  std::set<Term, TermLess> initial_news_;
  std::vector<Term> touched_;
  std::vector<Swap> swaps_;
};

}  // namespace tenet
