// A real world, on the real VM, that is made to take one move at a time. Its effects go nowhere.
//
// A stage for the search keeps its agents out of their seats until a move needs them, so that a
// copy is cheap and a move tells whom it has touched.
#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>

#include "runtime/sources.hpp"
#include "verify/answers.hpp"
#include "verify/move.hpp"
#include "world/agent_system.hpp"

namespace tenet::verify {

class Likeness;
struct Lexicon;

// A question that a formula asks of each agent.
struct Probe {
  enum class Kind : std::uint8_t { Believes, Desires, Intends, Does, Fails, Exists };

  bool is_for(const Term& name) const { return !agent || agent.identical(name); }

  Kind kind = Kind::Believes;
  Term agent;  // None if it is for all.
  Term written;
  // A rule's answers depend on which arguments have values. So once one is met, the question is put
  // in each way in which the formula has been seen to put it, and not as it is written.
  bool meets_rules = false;
  std::vector<Term> variants{};
};

// What a probe finds is a fact `seen(Probe, Variant, Agent, Answer)`. The first two are positions.
enum SeenPart : std::uint8_t { SeenProbe, SeenVariant, SeenAgent, SeenAnswer };

// What all the stages of one search have in common.
struct Production {
  Uses shown;  // What likenesses have to show.
  Uses used;
  std::vector<Probe> probes;
  bool has_new_probes = false;
  std::set<std::string> doubts;       // Why some behaviour may be left out.
  std::set<std::string> assumptions;  // What is left out by design.
  bool declares_changes = false;
};

class Stage final : private Keeper {
 public:
  // What a move has done, besides changing the stage.
  struct Notes {
    std::vector<std::uint32_t> choices;  // How many answers each of its questions had.
    std::vector<Effect> effects;
    Seats touched = 0;
    Seats ended = 0;
    std::size_t sent = 0;  // So many of the messages on their way are new.
    bool has_rung = false;
    bool has_shared = false;
    // Something could have come between its choice of a plan and its step, and made a difference.
    bool has_gap = false;
  };

  struct AgentStatus {
    Time next_timer = never;  // From now.
    Term name{};
    std::uint32_t timers = 0;  // One that may stand for several counts twice.
    bool is_timing = false;    // A wait is to give its length.
    bool has_work = false;
    bool is_waiting = false;  // It has an intention.
    bool takes_input = false;
    bool awaits_answer = false;
    // It read every message that had arrived, and would have read no other.
    bool has_read_mail = false;
  };

  struct WorldStatus {
    Time next_timer = never;
    std::uint32_t timers = 0;
    Seats finished = 0;    // Their slices of this round are over.
    Seats lagging = 0;     // The round cannot end before they have had a step.
    bool is_open = false;  // Something waits for the end of the round.
    bool has_stopped = false;
  };

  // stage.cpp
  // One that is not `for_search` is an ordinary world, which a witness may be given.
  Stage(Production& production, Loader loader, bool for_search);
  Stage(const Stage& other);
  Stage& operator=(const Stage&) = delete;
  ~Stage() = default;

  void load(const Sources& sources, Problems& problems);
  // `glimpse` is called wherever a step could pause, and does not.
  using Glimpse = std::function<void(Fate::Question)>;
  Notes make(const Move& move, const Glimpse& glimpse = {});
  // Before it is copied.
  void put_agents_away();
  AgentSystem& system() { return system_; }
  Seat seats() const { return system_.seats_.size(); }
  const Term& name_at(Seat seat) const { return system_.name_of(seat); }
  std::span<const Outbox::Delivery> mail() const { return system_.outbox.mail.from(0); }
  std::size_t held_mail() const { return held_; }  // The latest wait for the end of the round.
  AgentStatus status_of(Seat seat);
  WorldStatus status() const;

  // stage_inputs.cpp
  // These set `has_shared` if the answer depends on a shared belief.
  std::vector<Offer> offers(Seat seat, bool& has_shared) const;
  std::vector<Term> observe(Seat seat, bool& has_shared) const;

  // stage_likeness.cpp
  std::string likeness_of(Seat seat, Lexicon& lexicon);
  std::string likeness_of(const Message& message) const;
  // Of what no one agent holds. The second part is what any step may depend on.
  std::pair<std::string, std::string> likeness() const;

 private:
  class Script;

  // What the stage knows of an agent, that the agent does not.
  struct Part {
    std::shared_ptr<const Box<Agent>> agent;  // While it is not in its seat.
    std::vector<ActionRequest> calls;         // That have no answer yet, oldest first.
    // In a message, the id of a question is its place here, so that other agents never hold one.
    std::vector<std::uint64_t> questions;
    std::vector<std::pair<Term, BeliefTable::Cursor>> shared_scans;
    bool has_asked = false;  // For something that happens when the round ends.
    bool lags = false;
  };

  // stage.cpp
  void take_step(const Move& move, Script& script, Notes& notes);
  std::size_t close_round(Script& script, Notes& notes);
  void take_effects(Notes& notes);
  void issue_tickets(std::size_t sent);
  void redeem_tickets(Seat seat, std::uint32_t arrivals);

  void take_design(const Design& design, Agent& prototype, Problems& problems) override;
  bool resume(const Term& /*name*/, const Agent& /*prototype*/) override { return false; }
  void resume_the_rest(Problems& /*problems*/) override {}
  bool reserves(const Term& /*name*/) const override { return false; }
  void fetch(AgentId id) override;
  void note_active(std::span<const AgentId> /*ids*/) override {}
  void note_end(AgentId /*id*/) override {}
  std::size_t fetch_waiting(std::size_t /*agents*/) override { return 0; }
  std::shared_ptr<const Catalog> catalog_of(AgentId /*id*/) const override { return nullptr; }

  // stage_inputs.cpp
  // Lets `use` run queries in a copy of the agent.
  void consult(Seat seat, bool& has_shared, const std::function<void(Mind&)>& use) const;

  // stage_likeness.cpp
  void add_shared_facts(Likeness& likeness, SharedBeliefs& shared) const;
  void add_shared(Likeness& likeness) const;

  Production& production_;
  AgentSystem system_;
  std::vector<Part> parts_;
  std::vector<std::uint32_t> requests_;  // The moves in which agents have asked.
  std::size_t held_ = 0;
  bool is_for_search_;
};

// Whether the agent has a fact or a rule such as `may::believe(raining)`.
bool declares_changes(const Agent& agent);
// Whether it is in a `.wait` that is to give its length to a variable with a name.
bool is_timing(const Intention& intention);

}  // namespace tenet::verify
