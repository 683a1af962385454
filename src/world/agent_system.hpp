// Many agents, run in rounds. This is the top of the core: it does no I/O and reads no clock, and a
// copy of it goes on exactly as the original does.
//
// In a round each runnable agent takes a slice of steps, and sees nothing of what the others do in
// theirs. Mail, births, deaths and changes to the directory take effect when the round ends.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <set>

#include "mind/declared/deliberator.hpp"
#include "world/chooser.hpp"
#include "world/directory.hpp"
#include "world/effects.hpp"

namespace tenet {

class AgentSystem final : public Society {
 public:
  AgentSystem(const Builtins& builtins, Loader loader, std::uint64_t seed);

  // population.cpp
  // These add no agent if they find an error.
  void add_agents(const std::vector<AgentEntry>& entries, Problems& problems);
  void add_agent(const AgentEntry& entry, const Unit& unit, Problems& problems);
  const Agent* find(const Term& name) const;
  std::size_t size() const { return ids_.size(); }

  // rounds.cpp
  bool has_runnable() const { return !runnable_.empty(); }
  // Returns the length of the longest slice.
  std::int64_t run_round(Chooser& chooser);
  // When an agent next has something to do of its own accord, or `never`.
  Time next_timer() const {
    return std::min({alarms_.empty() ? never : alarms_.begin()->first, stop_time_, shared_due_});
  }
  void set_time(Time now) {
    clock.now = now;
    if (next_timer() <= now) [[unlikely]]
      ring_alarms();
  }
  // Gives an agent an input, between rounds. False if there is no such agent. The input waits while
  // the agent is in the middle of a query.
  using Input = std::function<void(Mind&)>;
  bool give(const Term& name, Input input);
  // Lets `look` use an agent's mind at once. It must change nothing.
  bool inspect(const Term& name, const Input& look);

  // blocked.cpp
  // For when nothing can ever happen again: what still waits, and for what.
  Problems blocked_intentions();

  // Each of these is on behalf of the running agent. requests.cpp
  void print(std::string text, bool with_prefix, bool ends_line) override;
  void report(Problem problem) override;
  void write_file(std::string path, std::string text) override;
  bool request_action(std::uint64_t id, Term action) override;
  void cancel_action(std::uint64_t id) override;
  EntryId trace(TraceEntry entry) override;
  bool send(const Term& receiver, Message message) override;
  void broadcast(const Message& message) override;
  bool has_agent(const Term& name) const override { return ids_.contains(name.bits()); }
  Term agent_names() const override;
  Term create_agent(const Term& name, const std::string& source, const Span& from) override;
  Term clone_agent(const Term& name, std::uint64_t cloning) override;
  bool kill_agent(const Term& name, double delay_ms) override;
  void stop(double delay_ms, int status) override;
  void offer_service(const std::string& service, bool offered) override;
  void subscribe(const std::string& service) override;
  Term providers(const std::string& service) const override;
  Loader& loader() override { return loader_; }

  std::vector<Effect> effects;

  bool stopped = false;
  int exit_status = 0;
  bool goal_failed_unhandled = false;

  // Call on a fresh copy, which until then shares its sets, maps and queues with the original.
  void separate();

 private:
  // Everything that makes an agent of some kind, but its name.
  struct Blueprint {
    Agent prototype;
    // Set if the initial beliefs and goals have to be taken on by each agent for itself: their
    // values may differ, or they have a time or a trace entry.
    std::optional<Program> varying;
    std::shared_ptr<const Catalog> catalog;
    Span source;
  };

  struct Seat {
    Box<Agent> agent;
    Time alarm = never;
    Time death = never;
    bool runnable = false;
  };

  struct Delivery {
    AgentId receiver;
    Message message;
  };

  // A copy of a system starts without spares.
  struct Spares {
    Spares() = default;
    Spares(const Spares& /*other*/) {}
    Spares& operator=(const Spares& /*other*/) {
      return *this;
    }  // NOLINT(bugprone-unhandled-self-assignment)
    ~Spares() = default;
    SpareIntentions intentions;
  };

  // Takes the system as its argument, so that it survives a copy.
  using Request = std::function<void(AgentSystem&)>;

  // population.cpp
  std::shared_ptr<const Blueprint> design(const AgentEntry& entry, Program program,
                                          std::uint32_t labels, Problems& problems);
  std::shared_ptr<const Blueprint> blueprint_for(const std::string& source, const Span& from);
  Box<Agent> instantiate(const Blueprint& blueprint, Term name);
  Term free_name(const Term& wanted);
  void name_and_seed(Agent& agent, Term name) const;
  using Designs = std::vector<std::pair<const AgentEntry*, std::shared_ptr<const Blueprint>>>;
  void populate(const Designs& designs, Problems& problems);
  AgentId admit(Box<Agent> agent);
  void remove(AgentId id);

  // rounds.cpp
  void schedule(AgentId id);
  void set_alarm(AgentId id);
  void ring_alarms();
  void deliver(AgentId id, Message message);
  void give(AgentId id, Input input);

  // sharing.cpp
  void announce(const std::vector<SharedBeliefs::Change>& changes);
  void publish_shared();
  void expire_shared();

  // requests.cpp
  void tell_provider(const Term& subscriber, const Term& provider, const std::string& service);
  const Term& running_name() const { return running_->name; }

  Loader loader_;
  std::uint64_t seed_;
  std::shared_ptr<const Program> mail_plans_;
  std::map<std::pair<std::string, std::string>, std::shared_ptr<const Blueprint>> blueprints_;

  std::vector<Seat> seats_;
  std::vector<AgentId> free_seats_;
  boost::unordered_flat_map<std::uint64_t, AgentId> ids_;  // By the bits of the name.
  std::set<Term, TermLess> promised_names_;
  std::map<Term, std::uint64_t, TermLess> name_suffixes_;
  std::uint64_t births_ = 0;
  Directory directory_;

  std::vector<AgentId> runnable_;
  std::vector<AgentId> round_;
  std::set<std::pair<Time, AgentId>, std::less<>, memory::Allocator<std::pair<Time, AgentId>>>
      alarms_;
  Time stop_time_ = never;
  Time shared_due_ = never;
  EntryId entries_ = 0;
  const Agent* running_ = nullptr;
  std::vector<Delivery> outbox_;
  std::vector<Request> requests_;
  std::map<AgentId, std::vector<Input>> delayed_inputs_;
  Spares spares_;
};

}  // namespace tenet
