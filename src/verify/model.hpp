// The states of a program, and the moves between them.
//
// A state is a short list of numbers: one for what the agents have in common, and for each agent
// one for its own state and one for the mail on its way to it. A move touches few of those, so the
// VM makes it once, and its outcome is looked up wherever they recur. When the VM has to run, it is
// on a real world that has been brought to the state by real moves.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <stdexcept>

#include "verify/graph.hpp"
#include "verify/lexicon.hpp"
#include "verify/queues.hpp"
#include "verify/stage.hpp"

namespace tenet::verify {

// Likenesses or probes leave out something that has been used, so the search has to start again.
struct NeedsMoreDetail {};

// How the clock moves.
struct Timing {
  bool is_slow = false;  // It need not wait for the agents.
  Time grain = never;    // No further at a time, while something else could happen.
};

class Model {
 public:
  // What a state is like, apart from what its agents think.
  struct Shape {
    bool is_final = false;       // Nothing more can happen.
    bool is_deadlock = false;    // That, and an intention is left waiting.
    bool holds_up_time = false;  // A timer is set, and the clock has to wait for the agents.
  };

  Model(Production& production, std::unique_ptr<Stage> start, Timing timing);

  // model.cpp
  Id states() const { return states_.size(); }
  Id local_states() const { return static_cast<Id>(agents_.size() - 1); }
  // How many of them each agent has.
  std::map<std::string_view, Id> local_states_by_name() const;
  // The grain at which nothing is lost by letting things happen only when the clock stops. None if
  // the present one will do, as far as has been explored.
  std::optional<Time> finer_grain() const;
  // Whether an agent is told a length of time that could have been any other.
  bool measures_time() const;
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

  // Is called now and then before the VM runs. It may throw.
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

  // What decides the outcomes of an agent's moves, or what the probes find in it.
  struct Cause {
    bool operator==(const Cause&) const = default;
    friend std::size_t hash_value(const Cause& cause) {
      return mix_hash(pair_of(cause.agent, cause.mail), cause.world);
    }

    Id agent;
    Id mail;   // The messages that arrive, or `no_id` for inputs.
    Id world;  // Twice the roster; or twice the commons plus one, if it depends on all of them.
  };

  // Places in the numbers of a state. The commons come first.
  static constexpr std::size_t agent_at(Seat seat) { return 1 + 2 * std::size_t{seat}; }
  static constexpr std::size_t queue_at(Seat seat) { return 2 + 2 * std::size_t{seat}; }

  // model.cpp
  std::span<const Id> load(Id state);
  Id sighting_of(Seat seat, bool& has_shared);
  bool add_steps(Seat seat, std::vector<Edge>& edges);
  Outcomes outcomes_of(Move move, Id mail);
  Outcomes outcomes_of_closing();
  void add_advance(Time delay, std::vector<Edge>& edges);
  void follow(Id id, Seat seat, Id queue, std::vector<Edge>& edges);
  void arrive(Id outcome, std::vector<Edge>& edges);

  // model_running.cpp
  const Stage& current_stage();
  // Makes the move with every answer to its questions. True if it has met what agents share.
  bool run(Move move, const Debts& paid, Seats& touched);
  // Where the step has to stop, or the property would miss something that comes and goes.
  std::optional<Fate::Question> make_in_view(Stage& stage, const Move& move, Stage::Notes& notes);
  Outcome outcome_of(Stage& stage, const Move& move, const Stage::Notes& notes);
  Id intern_agent(Stage& stage, Seat seat);
  Id intern_commons(const Stage& stage);
  std::vector<Id> numbers_of(Stage& stage);
  Id sight(const Stage& stage, Seat seat, bool& has_shared);
  void require_detail() const;

  Production& production_;
  Timing timing_;
  // Of the delays by which the clock has moved: their greatest common divisor, and the longest in
  // the course of which something else could have happened.
  Time common_delay_ = 0;
  Time longest_gap_ = 0;
  bool has_rival_timers_ = false;
  bool has_untimed_moves_ = false;
  bool times_untimed_moves_ = false;
  Lexicon lexicon_;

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
  boost::unordered_flat_map<Cause, Id> sightings_by_cause_;

  boost::unordered_flat_map<Id, std::unique_ptr<Stage>> stages_;
  std::deque<Id> staged_;
  std::size_t stages_made_ = 0;
  std::size_t runs_ = 0;

  Id current_ = no_id;
  std::vector<Id> numbers_, next_;
};

}  // namespace tenet::verify
