// The whole state of one agent, as plain data. `Mind` is the code that acts on it.
#pragma once

#include <optional>

#include "mind/belief_base.hpp"
#include "mind/box.hpp"
#include "mind/fate.hpp"
#include "mind/intention.hpp"
#include "mind/journal.hpp"
#include "mind/message.hpp"
#include "mind/plan_library.hpp"
#include "mind/queue.hpp"
#include "mind/random.hpp"
#include "mind/replies.hpp"
#include "mind/watches.hpp"
#include "mind/wording.hpp"
#include "syntax/project.hpp"

namespace tenet {

struct Event {
  enum class Origin : std::uint8_t {
    External,
    Mail,      // A `!kqml_received`.
    Internal,  // The top frame of `intention`.
    Reaction,  // `intention` has its plan already, and only waits for its turn.
  };

  TriggerKind kind = TriggerKind::BeliefAdded;
  Origin origin = Origin::External;
  Handle intention = no_handle;
  Term literal{};      // Detached.
  Term annotations{};  // If set, they stand for the literal's own, to spare building another.
  // The `!!goal` that posted it, for error messages.
  const Plan* poster = nullptr;
  Pc step = nullptr;
  EntryId cause = 0;
};

struct ActionResult {
  std::uint64_t id = 0;
  bool succeeded = false;
  Term action{};  // If set, the action with its outputs filled in.
  std::string failure{};
  Term reason{};  // If set, a further annotation for the failure.
  std::string error = "action_failed";
  Term yields = Term::nil();
};

struct Timer {
  // Those from Expiry on belong to declarations, and have an index of their own in `intention`.
  enum class Kind : std::uint8_t {
    Wake,
    Post,
    Deadline,
    Expiry,
    Backoff,
    After,
    Held,
    Late,
    NextPass,
    ActionTimeout
  };

  Kind kind = Kind::Wake;
  Handle intention = no_handle;
  Term trigger{};
  EntryId cause = 0;
  Time length = 0;  // Only a fate looks at it.
};

struct Fork {
  bool needs_all = true;
  std::uint32_t unfinished = 0;
  std::uint32_t members = 0;  // The intentions that still refer to it.
  Vector<Undo> undos{};       // Left by those that have ended, for the last.
};

// A plan that applies, kept while the others are looked at.
struct PlanOption {
  const Plan* plan = nullptr;
  std::uint32_t enclosing = no_frame;
  Term cells{};
  Term label{};  // Only for a hook.
};

// Those that `select__option` has let through. Without a hook to choose, only the first is kept.
struct PlanOptions {
  Vector<PlanOption> accepted;
  bool any_rejected = false;
};

// For the trace: why the plans tried so far for an event did not apply.
struct Selection {
  Explanation context;
  std::uint32_t unknowns = 0;
  Vector<std::pair<const Plan*, std::string>> rejected;
  bool has_tried_all = false;  // Rather than stopping at the first that applies.
};

// What most agents never need.
struct Extras {
  Watches watches;
  std::uint32_t goal_waits = 0;  // Those of the event waits that are not for a belief.
  std::uint32_t action_waits = 0;
  Replies replies;
  Vector<Topic> reads;   // Of the wait being evaluated.
  Vector<Handle> woken;  // Latest wait first, once sorted.
  Vector<Handle> volatile_waits;
  MarkedMap<TimerKey, Timer> timers;
  Queue<Box<ActionResult>> results;  // Boxed, since a string cannot move as bytes.
  Vector<Event> meta_events;
  Vector<Event> suspended_events;
  MarkedMap<std::uint64_t, Fork> forks;
  std::int64_t query_work = 0;  // Of the query that was last preempted.
  Time alarm = never;           // When the world is to wake it.
  QueuedMail queued_mail;
  std::uint32_t cycles_without_mail = 0;
  // With `nrcbp`: how much of the mailbox has been taken in, and when to look again.
  std::uint32_t mail_taken_in = 0;
  std::uint32_t cycles_until_mail = 0;
  bool has_just_acted = false;          // With `cycles_act`.
  std::optional<Fate::Question> pause;  // Where a fate has stopped the cycle.
  Map<Term, Map<Term, Term, TermLess>, TermLess> namespace_properties;
  PlanOptions options;
  Selection selection;
  // Only an artifact has it: a list of each `+Fact` and `-Fact` that its observers have yet to see,
  // latest first. In a trace, each follows the number of its entry.
  Term revisions;
  // Removed from the agent, but perhaps still running.
  Vector<std::shared_ptr<const Code>> retired;
};

struct Deliberation;

struct Agent {
  enum class Stage : std::uint8_t { Sense, Deliberate, Act };

  // In declared/tick.cpp, where `Deliberation` is known.
  Agent();
  Agent(const Agent& other);
  Agent& operator=(const Agent&) = delete;
  ~Agent();

  // The way to reach an intention that may then change.
  Intention& intention(Handle handle) const {
    mark_intention(handle);
    return *intentions[handle];
  }
  void mark_intention(Handle handle) const {
    if (journal) [[unlikely]]
      journal->intentions.mark(handle);
  }
  Extras& extra() {
    if (!extras) extras = Box<Extras>::make();
    return *extras;
  }
  PlanLibrary& edit_plans() {
    if (plans->is_frozen || plans.use_count() > 1) {
      plans = std::make_shared<PlanLibrary>(*plans);
      plans->is_frozen = false;
    }
    return *plans;
  }

  // What it has been given or has set itself to do, and has not done.
  std::uint32_t backlog() const { return mailbox.size() + events.size() + run_queue.size(); }
  // Whether a cycle takes one event and one step, and need not be counted.
  bool has_plain_cycle() const {
    return (options.deliberate_cycles | options.act_cycles | options.cycles_between_mail) == 1;
  }
  // Gives back the memory of whatever is empty.
  void shrink();

  Term name;
  Term signature;  // Made once it has sent enough for that to pay.
  BeliefBase beliefs;
  std::shared_ptr<PlanLibrary> plans = std::make_shared<PlanLibrary>();

  Queue<Message> mailbox;
  Queue<Event> events;
  Queue<Handle> run_queue;
  Stack<Box<Intention>> intentions;
  Stack<Handle> free_handles;
  Handle atomic = no_handle;  // While set, nothing else runs.
  Handle preempted =
      no_handle;  // Stopped in the middle of a query. The agent takes no input meanwhile.
  Box<Extras> extras;
  Box<Deliberation> deliberation;  // Set once it has anything that AgentSpeak lacks.
  Box<Journal> journal;            // Set if a store keeps it.

  Time next_timer = never;
  Random random;
  std::uint64_t intentions_made = 0;
  std::uint64_t serials = 0;
  std::int64_t memory_estimate = 0;
  std::uint32_t conditional_intentions = 0;
  std::uint32_t event_waits = 0;
  std::uint32_t unknowns = 0;  // Counts the unknown literals that queries meet.
  AgentOptions options;
  std::uint8_t rule_traits = 0;
  Stage stage = Stage::Sense;
  bool has_tasks = false;  // Whether `extras` may hold woken waits, results or meta-events.
  bool noting_reads = false;
  bool filters_options = false;
  // Its beliefs from perception are just what it perceived last, so the next changes suffice.
  bool mirrors_percepts = false;
  bool asleep = false;  // Has had `+jag_sleeping`, and no input since.
};

}  // namespace tenet
