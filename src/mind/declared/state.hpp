// What an agent keeps for its declarations. Like the rest of its state it is plain data;
// `Deliberator` is the code that acts on it.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <set>

#include "mind/agent.hpp"
#include "mind/declared/deliberator.hpp"
#include "mind/declared/planning.hpp"
#include "mind/declared/slab.hpp"

namespace tenet {

struct TermHash {
  std::size_t operator()(const Term& term) const { return hash(term); }
};
template <class Value>
using TermMap = boost::unordered_flat_map<Term, Value, TermHash, std::equal_to<>,
                                          memory::Allocator<std::pair<const Term, Value>>>;

// An index of the declarations, shared by every agent of a program.
struct Catalog {
  struct Predicate {
    const BeliefDeclaration* belief = nullptr;  // Null if it is derived.
    std::uint32_t index = 0;                    // Among the beliefs, or the derivations.
    Positions key = ~Positions{0};
  };

  struct ViewInfo {
    const View* view;
    bool is_derivation;
    std::uint32_t owner;  // The derivation or desire.
    std::uint32_t stratum;
  };

  // An instance of `mine` may not be intended with one of `theirs`, in the same variables.
  struct Conflict {
    std::uint32_t other;
    Term mine;
    Term theirs;
  };

  explicit Catalog(std::shared_ptr<const Declarations> compiled);

  std::shared_ptr<const Declarations> declarations;
  SymbolMap<Predicate> predicates;
  SymbolMap<std::uint32_t> desires;
  SymbolMap<std::uint32_t> actions;
  std::vector<ViewInfo> views;
  std::vector<std::vector<Conflict>> conflicts;  // By desire, and in both directions.
  std::vector<bool> excludes_itself;             // By desire: any two of its instances conflict.
  std::vector<std::uint32_t> prohibitions;       // Among the desires.
  int obligation_standing = 0;                   // See `Instance::standing`.
  std::uint32_t strata = 1;                      // The desires' options are the last.
};

// One solution of a view's stages so far. It watches what the next stage reads under its bindings,
// and its children are that stage's solutions.
struct ViewNode {
  Term values{};  // A structure with an argument for each variable. None in a free node.
  std::uint32_t view = 0;
  std::uint32_t stage = 0;
  Row parent = no_row;
  Row first_child = no_row;
  Row watches = no_row;
  std::uint32_t key = 0;
  std::uint64_t serial = 0;
  bool is_doubt = false;   // A leaf that stands for solutions that are unknown.
  bool is_queued = false;  // To be redone in full.
  bool is_confirmed = false;
};

struct ViewChange {
  Row node;
  Term fact;  // None to redo the whole stage.
  EntryId cause = 0;
  Term traced_fact{};  // If it is derived, its own entry is only made later.
};

// How many leaves give a derived fact, or a pattern of unknown ones.
struct Support {
  std::uint32_t count = 0;
  bool is_present = false;
  bool is_touched = false;
  bool is_noted = false;      // Its presence before this tick is on record.
  bool was_weakened = false;  // It lost a leaf, and the rest may depend on the fact itself.
  bool has_waited = false;    // For a `C for D`.
  TimerKey timer;
  EntryId cause = 0;
  Row leaf = no_row;  // The latest, for the reason.
};

struct Derived {
  TermMap<Support> facts;
  TermMap<Support> doubts;
  BeliefTable unknown;
};

struct Touched {
  std::uint32_t derivation;
  Term literal;
  bool is_doubt;
};

struct Stratum {
  Vector<ViewChange> changes;
  Vector<Touched> touched;
  bool is_pruning = true;  // No fact has been put back yet.
};

struct Rank {
  auto operator<=>(const Rank&) const = default;

  int standing;
  double priority;
  double utility;
  bool is_intended;
  Time urgency;
  std::int64_t seniority;
  std::uint32_t instance;
};

struct Instance {
  struct Offer {
    double priority;
    double utility;
    double divisor;  // Of the utility, or 1.
    auto operator<=>(const Offer&) const = default;
  };

  bool is_alive() const { return state != InstanceState::Ended; }

  // What every change of its conditions touches comes first.
  Term goal{};  // Its `out` arguments are variables. None in a free instance.
  std::uint32_t desire = 0;
  Row watches = no_row;  // Of `achieve`, `maintain` and `unless`.
  InstanceState state = InstanceState::Ended;
  Truth truth = Truth::Unknown;
  bool is_dirty = false;
  bool has_changed = true;  // Something besides a belief that it watches needs a look.
  bool is_impossible = false;
  bool is_violated = false;
  bool awaits_refresh = false;
  bool is_own_doing = false;  // Its plan made its condition true.
  EntryId cause = 0;

  bool when_holds = false;
  bool when_has_held = false;
  bool is_spent =
      false;  // It ended while `when` held, and may not arise again before that changes.
  bool is_lingering = false;
  bool is_committed = false;
  bool stays = false;  // A `maintain` whose callers have gone on.
  bool is_on_agenda = false;
  bool is_holder = false;
  bool is_claiming = false;  // It starts as soon as the plans that it displaced have wound up.
  bool wakes_on_change = false;
  bool plan_has_failed = false;
  bool is_stopping = false;
  bool is_late = false;
  bool has_news = false;       // It has ended, and its callers have yet to be told.
  bool is_discharged = false;  // An obligation whose own plan has made its `when` false.
  bool is_breached = false;    // A prohibition.
  std::optional<PlanEnd> plan_end{};

  Map<Offer, std::uint32_t> offers{};  // The solutions of `when`.
  double own_priority = 0;
  std::optional<double> callers_priority{};  // The highest; none if it has to be found again.
  double priority = 0;
  // It ranks before priority, and is passed on to subgoals in the same way. A desire has 0, and an
  // obligation 1 in a social agent and -1 in a selfish one.
  int standing = 0;
  int callers_standing = 0;
  double utility = 0;
  std::uint64_t serial = 0;
  TimerKey deadline{};
  TimerKey delay{};
  double next_delay = 0;
  std::uint32_t retries = 0;
  std::uint32_t interruptions = 0;  // By inhibition, in quick succession.
  Time interrupted_at = 0;
  Row plan_watches = no_row;  // What the contexts of this pass read.
  Vector<Term> tried{};
  Box<Planning> planning{};
  Term annotations{};
  Term result{};   // The goal with its `out` arguments.
  Term failure{};  // The annotations of the latest.

  Vector<Handle> members{};  // The intentions that run its plan: more than one, in a fork.
  Vector<Handle> callers{};
  Vector<Awaiter> awaiters{};
  Vector<std::uint32_t> inhibited{};
  std::optional<Rank> seat{};  // On its desire's bench.
  std::string reason{};
  EntryId entry = 0;
};

struct DesireState {
  TermMap<std::uint32_t> instances;
  TermMap<std::uint32_t> doubt_counts;
  BeliefTable doubts;     // Patterns of the goals for which `when` is unknown.
  BeliefTable lingering;  // The goals that only those keep.
  BeliefTable holders;    // The goals that others have to give way to.
  std::set<Rank, std::less<>, memory::Allocator<Rank>> bench;
};

// The `while` condition of a running plan.
struct Monitor {
  Term formula{};
  std::uint64_t serial = 0;
  Handle intention = no_handle;
  Row watches = no_row;
  bool is_dirty = false;
};

// A declared or scripted action that has not ended.
struct Flight {
  const ActionDeclaration* declaration = nullptr;
  Term call;          // Detached.
  Awaiter awaiter{};  // Set once its plan has been stopped and only waits for it.
  std::uint32_t instance = no_instance;
  std::uint32_t retries = 0;
  std::uint32_t outcome = 0;  // If it went by one of its chances, the number of that, from 1.
  Time requested_at = 0;
  bool is_sent = false;
  TimerKey timer{};
  Awaiter script{};
  Vector<Term> values{};  // Of the declaration's variables.
  Term yielded = Term::nil();
  bool is_for_thought = false;
  EntryId entry = 0;
  Span at{};
};

struct Epilogue {
  Vector<Awaiter> callers;
  Term failure;
};

struct Deliberation {
  explicit Deliberation(std::shared_ptr<const Catalog> declared);
  Deliberation(const Deliberation& other);
  Deliberation& operator=(const Deliberation&) = delete;
  ~Deliberation();

  std::shared_ptr<const Catalog> catalog;
  Watches watches;
  bool has_work = false;
  bool is_ticking = false;
  std::uint32_t actor = no_instance;  // Whose plan made the changes since the last tick.

  Vector<Ledger> ledgers;
  Vector<TimerKey> expiry_timers;
  Queue<Term> refreshes_to_start;
  std::uint32_t running_refreshes = 0;
  bool is_catching_up = false;  // With what fell due while the process was down.
  std::set<double> alarms;      // The times that `.after` was asked about.
  Awaited awaited;
  bool ignores_doubt = false;
  bool starts_refreshes = true;
  bool posts_removals = true;

  Slab<ViewNode> nodes;
  std::uint64_t nodes_made = 0;
  Links siblings;
  Chains nodes_by_key;
  Vector<Stratum> strata;
  Vector<Derived> derived;
  bool is_deriving = false;
  TermMap<EntryId> derived_entries;  // Of this pass, while tracing.

  Slab<Instance> instances;
  Vector<DesireState> desires;
  Vector<std::uint32_t> dirty;
  Vector<std::uint32_t> deferred;  // They would stop a plan that is inside `atomic`.
  Vector<Rank> agenda;             // A heap.
  Map<std::uint64_t, Epilogue> epilogues;
  std::string passed_over;  // Why no plan applied, for the trace entry that follows.
  Box<Reconsideration> reconsideration;
  Box<Choices> choices;       // Set once it has looked ahead or learned.
  bool is_pondering = false;  // The filter waits for the roll-outs of one choice.

  Slab<Monitor> monitors;
  Map<std::uint64_t, std::uint32_t> monitors_by_serial;
  Vector<std::uint32_t> dirty_monitors;

  MarkedMap<std::uint64_t, Flight> flights;
  MarkedMap<Term, Term, TermLess> yields;  // The facts that each call reported last.
  Term swapped;                            // The answer to `.swap`.
};

// One `Watches` serves them all, so a watcher's number says what it is.
enum class WatcherKind : std::uint32_t { Node, Instance, PlanChoice, Monitor, Policy };

inline Watches::Watcher watcher(WatcherKind kind, std::uint32_t index) {
  return index << 3 | static_cast<std::uint32_t>(kind);
}

}  // namespace tenet
