// The states of a program, and the moves between them.
//
// A state is a short list of numbers: one for what the agents have in common, and for each agent
// one for its own state and one for the mail on its way to it. A move touches few of those, so the
// VM makes it once, and its outcome is looked up wherever they recur. When the VM has to run, it is
// on a real world that has been brought to the state by real moves.
#pragma once

#include <deque>
#include <stdexcept>

#include "durable/codebook.hpp"
#include "verify/graph.hpp"
#include "verify/queues.hpp"
#include "verify/stage.hpp"

namespace tenet::verify {

// The program has used something that likenesses leave out, so the search has to start again.
struct NeedsMoreDetail {};

class Model {
 public:
  // What a state is like, apart from what its agents think.
  struct Shape {
    bool is_final = false;       // Nothing more can happen.
    bool is_deadlock = false;    // That, and an intention is left waiting.
    bool holds_up_time = false;  // A timer is set, and the clock has to wait for the agents.
  };

  // `is_slow`: the clock need not wait for the agents.
  Model(Production& production, std::unique_ptr<Stage> start, std::span<const Probe> probes,
        bool is_slow);

  // model.cpp
  Id states() const { return states_.size(); }
  Id local_states() const { return static_cast<Id>(agents_.size() - 1); }
  // Adds the moves from a state to `edges`, and numbers the states that they first lead to.
  Shape expand(Id state, std::vector<Edge>& edges);
  Debts owed_in(Id state) const;
  const Debts& paid_by(Id move) const { return outcomes_[move].paid; }
  const Move& move(Id id) const { return outcomes_[id].move; }
  // A shortest one.
  std::vector<Edge> path_to(Id state) const;
  // Adds a number for what the probes find in each agent.
  void observe(Id state, std::vector<Id>& sightings);
  std::span<const Term> facts_of(Id sighting) const { return sightings_[sighting]; }

  static std::string text_of(std::span<const Term> facts);

  // Is called before the VM runs. It may throw.
  std::function<void()> before_running;

 private:
  struct Commons {
    Stage::WorldStatus status;
    Id roster = 0;
  };

  struct Outcome {
    Move move;
    Debts paid{};
    Id commons = no_id;  // Or it stays as it is.
    Seats ended = 0;
    std::vector<std::pair<Seat, Id>> agents{};
    std::vector<std::pair<Seat, Id>> mail{};
  };

  struct Outcomes {
    Id first = 0;
    Id end = 0;
  };

  // What decides the outcomes of an agent's moves.
  struct Cause {
    bool operator==(const Cause&) const = default;
    friend std::size_t hash_value(const Cause& cause) {
      return mix_hash(pair_of(cause.agent, cause.mail), cause.world);
    }

    Id agent;
    Id mail;   // The messages that arrive, or `no_id` for inputs.
    Id world;  // Twice the roster; or twice the commons plus one, if it depends on all of them.
  };

  // model.cpp
  std::span<const Id> load(Id state);
  bool add_steps(Seat seat, std::vector<Edge>& edges);
  Outcomes outcomes_of(Move move, Id mail);
  Outcomes outcomes_of_closing();
  void add_advance(Time delay, std::vector<Edge>& edges);
  void follow(Id outcome, Seat seat, Id queue, std::vector<Edge>& edges);
  void arrive(Id outcome, std::vector<Edge>& edges);

  // model_running.cpp
  const Stage& current_stage();
  // Makes the move with every answer to its questions. True if it has met what agents share.
  bool run(Move move, const Debts& paid, Seats& touched);
  Outcome outcome_of(Stage& stage, const Move& move, const Stage::Notes& notes);
  Id intern_agent(Stage& stage, Seat seat);
  Id intern_commons(const Stage& stage);
  std::vector<Id> numbers_of(Stage& stage);
  Id sight(Seat seat, bool& has_shared);
  void require_detail() const;

  Production& production_;
  std::span<const Probe> probes_;
  bool is_slow_;
  durable::ReadRows no_rows_;
  durable::Changes unused_rows_;
  durable::Codebook codebook_;

  Texts agent_texts_, commons_texts_, roster_texts_, message_texts_, sighting_texts_;
  std::vector<Stage::AgentStatus> agents_;  // The first stands for an empty seat.
  std::vector<Commons> commons_;
  std::vector<std::vector<Term>> sightings_;
  Queues queues_;

  Lists states_;
  std::vector<Edge> arrivals_;  // For each state, the move that first led to it, and from where.
  std::deque<Outcome> outcomes_;
  boost::unordered_flat_map<Cause, Outcomes> by_cause_;
  // For the end of a round: whom it has been seen to touch, by the commons, and its outcomes.
  boost::unordered_flat_map<Id, Seats> audiences_;
  Lists closings_;
  std::vector<Outcomes> by_closing_;
  // A number for each delay, and what it makes of each agent and of the commons.
  boost::unordered_flat_map<Time, Id> advances_;
  boost::unordered_flat_map<std::uint64_t, Id> aged_agents_, aged_commons_;
  std::vector<Id> own_sightings_;  // By agent, if no shared belief bears on it.
  boost::unordered_flat_map<std::uint64_t, Id> shared_sightings_;

  boost::unordered_flat_map<Id, std::unique_ptr<Stage>> stages_;
  std::deque<Id> staged_;
  std::size_t stages_made_ = 0;

  Id current_ = no_id;
  std::vector<Id> numbers_, next_;
};

}  // namespace tenet::verify
