// Many agents, run in rounds. This is the top of the core: it does no I/O and reads no clock, and a
// copy of it goes on exactly as the original does.
//
// In a round each runnable agent takes a slice of steps, and sees nothing of what the others do in
// theirs. Mail, births, deaths and changes to the directory take effect when the round ends.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <set>

#include "mind/declared/deliberator.hpp"
#include "mind/mediator.hpp"
#include "term/atom_series.hpp"
#include "world/cohort.hpp"
#include "world/congestion.hpp"
#include "world/crew.hpp"
#include "world/directory.hpp"
#include "world/keeper.hpp"
#include "world/witness.hpp"

namespace tenet {

class Abroad;
class Desk;
namespace cluster {
class Residents;
}
namespace durable {
class WorldImage;
}
namespace verify {
class Stage;
}

// Everything that makes an agent of some kind, but its name.
struct Blueprint {
  Agent prototype;
  // Set if the initial beliefs and goals have to be taken on by each agent for itself: their
  // values may differ, or they have a time or a trace entry.
  std::optional<Program> varying;
  std::shared_ptr<const Catalog> catalog;
  Span source;
};

class AgentSystem : public Commons {
 public:
  AgentSystem(const Builtins& builtins, Loader loader, std::uint64_t seed);

  // population.cpp
  // These add no agent if they find an error.
  void add_agents(const std::vector<AgentEntry>& entries, Problems& problems);
  void add_agent(const AgentEntry& entry, const Unit& unit, Problems& problems);
  const Agent* find(const Term& name);
  bool has_agent(const Term& name) const { return id_of(name) != no_agent; }
  bool is_in_memory(const Term& name) const { return has_agent(name) && seats_[id_of(name)].agent; }
  // Artifacts are agents too, but only the second lists them.
  Term agent_names() const { return names_of(false); }
  Term artifact_names() const { return names_of(true); }
  const Term& name_of(AgentId id) const { return seats_[id].name; }
  std::size_t size() const { return seats_.size() - free_seats_.size(); }
  Loader& loader() { return loader_; }
  // Null if it has no declarations. The agent stays out of memory if it is.
  std::shared_ptr<const Catalog> catalog_of(const Term& name) const;
  std::uint64_t seed() const { return seed_; }
  // The number of the latest entry of the trace.
  EntryId entries() const { return entries_; }
  // Call on a fresh copy, which until then shares its sets, maps and queues with the original.
  void separate();
  // Before loading.
  void set_trace_level(TraceLevel level);
  void for_each_in_memory(const std::function<void(const Agent&)>& visit) const;

  // rounds.cpp
  bool has_runnable() const { return !outbox.still_runnable.empty(); }
  // The agents of the latest round, in their order.
  std::span<const AgentId> round() const { return round_.from(0); }
  // Runs rounds for about this many steps, while the clock is before `until` and no agent needs the
  // outside. A virtual clock moves on by the longest slice of each. `crew` may be null. Returns how
  // many it ran.
  std::uint64_t run_rounds(std::int64_t steps, Time until, Chooser& chooser, Crew* crew,
                           std::uint64_t most_rounds = ~std::uint64_t{0});
  std::uint64_t steps_taken() const { return outbox.steps_taken; }

  // inputs.cpp
  // When an agent next has something to do of its own accord, or `never`.
  Time next_timer() const {
    return std::min({alarms_.empty() ? never : alarms_.begin()->first, stop_time_, shared_due_,
                     congestion_.next_round});
  }
  void set_time(Time now) {
    clock.now = now;
    if (next_timer() <= now) [[unlikely]]
      ring_from_outside();
  }
  // Gives an agent an input, between rounds. False if there is no such agent. The input waits while
  // the agent is in the middle of a query.
  using Input = input::Any;
  bool give(const Term& name, Input input);
  // True unless an input would have to wait. If so, a batch of rounds ends as soon as it would not.
  bool knock(const Term& name);
  // A store keeps those that wait, if the world itself gave them.
  struct Notice {
    double delay_ms = 0;  // Until the agent ends.
  };
  using Delayed = std::variant<Input, SharedBeliefs::Change, Notice>;
  // Lets `look` use an agent's mind at once. It must change nothing.
  bool inspect(const Term& name, const input::Code& look);
  // These two are for a keeper. The first gives the agent a slice, and is false if there is none.
  bool wake(AgentId id);
  void put_back(AgentId id, Box<Agent> agent) { seats_[id].agent = std::move(agent); }

  // percepts.cpp
  // Between rounds. The agents see all the changes at once.
  void perceive(std::span<const PerceptChange> changes);

  // blocked.cpp
  // For when nothing can ever happen again: what still waits, and for what.
  Problems blocked_intentions();

  // Sees each program that has declarations before an agent is made from it, and may find errors.
  std::function<void(const Program&, Problems&)> review;
  bool asks_again = false;  // After a restart, for each approval that is still awaited.
  Percepts percepts;
  Outbox outbox;
  bool stopped = false;
  int exit_status = 0;
  // A copy must not go on using these.
  Keeper* keeper = nullptr;
  Witness* witness = nullptr;
  Watcher* watcher = nullptr;  // With one, rounds must have no crew.
  // Set in a node of a cluster. A copy is a world alone, of the agents that have seats.
  struct Border {
    Border() = default;
    Border(const Border& /*other*/) {}
    Border& operator=(const Border&) = delete;
    ~Border() = default;

    Abroad* abroad = nullptr;
  } border;

 private:
  friend class cluster::Residents;
  friend class Desk;
  friend class durable::WorldImage;
  friend class verify::Stage;

  static constexpr std::uint32_t no_cohort = ~std::uint32_t{0};

  struct Seat {
    // Only the low bits of the round are kept, and a rest is far shorter than they can count.
    std::int32_t rounds_to_rest(RoundNumber now) const {
      return static_cast<std::int32_t>(rests_until - static_cast<std::uint32_t>(now));
    }

    bool is_with_cohort() const { return !agent && cohort != no_cohort; }

    Term name{};          // None if the seat is free.
    Box<Agent> agent{};   // May be absent; see `present`.
    Cohort::Memo memo{};  // While it is with its cohort.
    std::uint32_t cohort = no_cohort;
    AgentId held_up_by = no_agent;
    std::uint32_t rests_until = 0;
    bool is_scheduled = false;  // It is runnable, or would be if it were not resting.
    bool has_memo : 1 = false;  // Not until it has run.
    bool has_alarm : 1 = false;
    bool is_dying : 1 = false;
    bool has_delayed_inputs : 1 = false;
    // It is a clone or has one, and they hold terms in common that are not shared.
    bool is_cloned : 1 = false;
    bool has_failed : 1 = false;  // With no plan to handle that. Kept only under a fate.
  };

  // Seats from `first` on were given out to these names in order. Those have no entry in `ids_`.
  struct NumberedSeats {
    const AtomSeries* names;
    AgentId first;
  };

  // Memory that is kept only to be used again. A copy of a system starts without.
  struct Scratch {
    struct alignas(64) Spares {
      SpareIntentions stack;
    };

    Scratch() = default;
    Scratch(const Scratch& /*other*/) {}
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() = default;

    SpareIntentions own_spare_intentions;
    // For the other threads, and the later shares of a round.
    std::vector<Spares> spare_intentions;
    std::vector<Outbox> outboxes;
    std::vector<std::int32_t> slices;
    std::vector<Percepts::Touched> touched;
  };

  AgentId id_of(const Term& name) const {
    const auto found = ids_.find(name.bits());
    return found != ids_.end() ? found->second : id_by_number(name);
  }
  // The agent in a seat that is not free. In a round, only the thread that runs it may ask.
  Agent& present(AgentId id, Cohort::Spares* spares = nullptr) {
    Seat& seat = seats_[id];
    if (!seat.agent) [[unlikely]]
      keeper != nullptr ? keeper->fetch(id) : bring_in(seat, spares);
    return *seat.agent;
  }
  // Whether a slice for the seat could do anything.
  bool may_have_work(const Seat& seat) const {
    return seat.agent || (seat.cohort != no_cohort && cohorts_[seat.cohort].has_work());
  }
  // In such a world every agent that goes idle is stowed.
  bool is_crowded() const { return seats_.size() > 1 << 14; }
  void schedule(AgentId id) {
    if (!std::exchange(seats_[id].is_scheduled, true)) outbox.still_runnable.push(id);
  }

  // population.cpp
  struct Compiled {
    Program program;
    std::uint32_t labels = 0;
  };
  std::shared_ptr<const Blueprint> design(const AgentEntry& entry, Compiled compiled,
                                          Problems& problems, Desk& desk);
  std::shared_ptr<Blueprint> draw_up(const AgentEntry& entry, Compiled& compiled,
                                     Problems& problems, Desk& desk);
  std::shared_ptr<const Blueprint> blueprint_for(const std::string& source, const Span& from,
                                                 Desk& desk);
  Box<Agent> instantiate(const Blueprint& blueprint, Term name, Desk& desk) const;
  Term free_name(const Term& wanted);
  Random stream_for(const Term& name, std::uint64_t births) const;
  void name_and_seed(Agent& agent, Term name) const;
  using Designs = std::vector<std::pair<const AgentEntry*, std::shared_ptr<const Blueprint>>>;
  void populate(const Designs& designs, Problems& problems, Desk& desk);
  void add_instances(const AgentEntry& entry, const Blueprint& blueprint, Desk& desk,
                     std::vector<AgentId>& admitted);
  std::uint32_t found_cohort(const Agent& prototype, Desk& desk);
  AgentId admit(Box<Agent> agent);
  void add_clone(const Term& original, const Term& name, std::uint64_t cloning);
  void remove(AgentId id);
  void vacate(AgentId id);
  Term names_of(bool artifacts) const;
  bool is_artifact(const Seat& seat) const {
    return mediator != nullptr && is_artifact_name(seat.name);
  }

  // seats.cpp
  AgentId seat_by_number(const Term& name) const;
  AgentId id_by_number(const Term& name) const;
  AgentId take_seat(const Term& name);
  void bring_in(Seat& seat, Cohort::Spares* spares) const;
  void stow(Seat& seat, Desk& desk) const;

  // rounds.cpp
  void begin_round(Chooser& chooser);
  void run_slice(AgentId id, std::int64_t steps, Desk& desk);
  void end_slices();
  void end_round();

  // moves.cpp
  void make_move(Fate& given);
  void let_mail_arrive(AgentId id);
  void take_step(AgentId id, const bool& has_met_others);
  // For what is no one agent's: shared beliefs that expire, deaths, and the end of the run.
  Time own_timer() const;
  void close_round();
  void discard_mail_for(AgentId id);
  void address_broadcasts();

  // shares.cpp
  void run_in_shares(Chooser& chooser, Crew& crew);
  void run_share(std::size_t first, std::size_t end, Desk& desk);

  // delivery.cpp
  void deliver_mail(Outbox& from);
  void deliver_to_all(AgentId sender, const Message& message);
  void deliver(AgentId sender, AgentId id, Message&& message);

  // congestion.cpp
  void rest_senders();
  bool is_worth_waiting_for(AgentId receiver) const;
  void end_rest(AgentId id);
  void end_rests();

  // inputs.cpp
  void set_alarm(AgentId id);
  void ring_alarms();
  void ring_from_outside();
  template <class Kind>
  void give_or_delay(AgentId id, Kind&& input);
  void give(AgentId id, Delayed input);
  void give_notice(AgentId id, double delay_ms);
  void give_delayed_inputs(AgentId id, Desk& desk);

  // percepts.cpp
  void show_percepts(AgentId id, const Percepts::Touched& touched);

  // shared_beliefs.cpp
  void announce(const std::vector<SharedBeliefs::Change>& changes);
  void publish_shared();
  void expire_shared();

  // desk.cpp
  void kill(AgentId id, double delay_ms);
  void stop(double delay_ms, int status);
  void tell_provider(const Term& subscriber, const Term& provider, const std::string& service);

  Loader loader_;
  std::uint64_t seed_;
  std::shared_ptr<const Program> mail_plans_;
  std::map<std::pair<std::string, std::string>, std::shared_ptr<const Blueprint>> blueprints_;

  Stack<Seat> seats_;
  std::vector<AgentId> free_seats_;
  std::vector<Cohort> cohorts_;
  bool cohorts_have_work_ = false;
  boost::unordered_flat_map<std::uint64_t, AgentId> ids_;  // By the bits of the name.
  std::vector<NumberedSeats> numbered_seats_;
  std::set<Term, TermLess> promised_names_;
  std::map<Term, std::uint64_t, TermLess> name_suffixes_;
  std::uint64_t births_ = 0;
  std::map<AgentId, Time> deaths_;
  Directory directory_;

  Stack<AgentId> round_;
  RoundNumber rounds_ = 0;
  // Of the last round with several agents, for a guess at whether threads would pay.
  std::int64_t usual_slice_ = 16;
  bool was_talkative_ = false;
  bool is_moved_by_fate_ = false;
  bool shares_beliefs_ = false;  // When the round began.
  std::uint32_t senders_held_up_ = 0;
  Congestion congestion_;
  std::set<std::pair<Time, AgentId>, std::less<>, memory::Allocator<std::pair<Time, AgentId>>>
      alarms_;
  Time stop_time_ = never;
  Time shared_due_ = never;
  EntryId entries_ = 0;
  std::map<AgentId, std::vector<Delayed>> delayed_inputs_;
  Scratch scratch_;
};

}  // namespace tenet
