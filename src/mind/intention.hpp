// An intention is a handful of stacks, all of them plain data. It can be copied at any instruction,
// which is how forks, clones and copies of a world work.
#pragma once

#include "mind/belief_table.hpp"
#include "mind/box.hpp"
#include "mind/duties.hpp"
#include "mind/time.hpp"
#include "term/bindings.hpp"

namespace tenet {

inline constexpr std::uint32_t no_frame = ~std::uint32_t{0};

// An event being handled, and the plan that handles it. Its cells are
//
//     [functor] [annotations] [arguments...] [the plan's other slots...]
//                             ^ goal
//
// Arguments share their variables with the caller, so results return without being copied.
struct Frame {
  enum Flag : std::uint8_t {
    Pending = 1,    // No plan has been chosen yet.
    Tail = 2,       // Will replace its caller, once it has a plan.
    Qualified = 4,  // An argument is in a namespace.
    Inline = 8,     // Runs a step that came as a term. It has no event.
    Atomic = 16,
    Conditional = 32,  // Has a goal condition.
    Handler = 64,      // Handles the failure of frame `handles`.
    Timed = 128,       // Has a deadline.
  };

  bool has(unsigned mask) const { return (flags & mask) != 0; }
  bool is_goal() const {
    return !has(Inline) && (kind == TriggerKind::Achieve || kind == TriggerKind::Test);
  }

  // Its plan has been chosen. Returns where the first turn begins.
  [[gnu::always_inline]] Pc begin(Pc body, Bindings::Mark now) {
    flags &= ~Pending;
    chosen = now;
    step = body->op == Op::Step ? body : nullptr;
    return step != nullptr ? body + 1 : body;
  }

  const Plan* plan = nullptr;
  Pc step = nullptr;    // The `Step` being run, or next to run.
  Pc resume = nullptr;  // Where to go on, while another frame or intention runs.
  std::uint32_t goal = 0;
  std::uint32_t base = 0;  // Slot zero: `goal`, unless the trigger is a variable.
  Bindings::Mark origin;   // Before the first goal in this frame was posted.
  Bindings::Mark start;    // Before the latest. A tail call frees what came after.
  Bindings::Mark chosen;   // When its plan was chosen.
  std::uint32_t choices = 0;
  std::uint32_t handles = no_frame;
  std::uint32_t enclosing = no_frame;  // The frame that has this one's plan as a sub-plan.
  TriggerKind kind = TriggerKind::Achieve;
  std::uint8_t flags = 0;
};

// Where a rule returns to.
struct Continuation {
  Pc pc;
  std::uint32_t base;
  std::uint32_t outer;  // One more than its index, or zero in a plan.
};

struct Choice {
  enum class Kind : std::uint8_t {
    Branch,
    Barrier,  // A branch that Commit, Refute and Hold look for.
    Floor,    // Under a loop's body: failure stops here, and fails the step.
    Beliefs,
    Builtin,
  };

  // Leaves the union to the caller.
  Choice(Kind of_kind, Pc alternative, std::uint32_t slots, Bindings::Mark now,
         std::uint32_t returns_to, std::uint32_t returns)
      : kind(of_kind),
        base(slots),
        pc(alternative),
        mark(now),
        continuation(returns_to),
        continuations(returns) {}

  Kind kind;
  std::uint8_t flags = 0;  // Of the instruction.
  bool lookahead_taken = false;
  std::uint32_t base;
  Pc pc;
  Bindings::Mark mark;
  std::uint32_t continuation;
  std::uint32_t continuations;
  Term state{};      // A query's functor, or a builtin's state.
  Term lookahead{};  // The fact that a `for` will see next even if it is removed, as in Jason.
  union {
    BeliefTable::Cursor cursor;
    std::uint32_t unknowns;  // At a barrier.
  };
};

struct TimerKey {
  auto operator<=>(const TimerKey&) const = default;

  Time due = never;
  std::uint64_t serial = 0;
};

struct Wait {
  enum class Kind : std::uint8_t {
    Delay,
    Event,
    Formula,
    Answer,
    Action,
    GoalCondition,
    Desire,
    Refresh,
    Branches,
    Cleanup
  };

  Kind kind = Kind::Delay;
  bool woken = false;  // Is in the agent's list of waits to look at.
  bool is_volatile = false;
  bool yields_floor = false;  // What it waits for needs other intentions, even inside `atomic`.
  Row watches = no_row;
  std::uint32_t answers_due = 0;  // Zero if one agent was asked, rather than a list.
  // Waits wake in this order. It also names a question or an action. Zero while not waiting.
  std::uint64_t serial = 0;
  double timeout = -1;
  Time since = 0;
  TimerKey timer;
  Pc check = nullptr;
  Term subject{};  // The milliseconds, the trigger, the performative asked, or the action.
  Term result{};   // What the elapsed time or the answer is unified with.
  Term answers{};  // Those so far, latest first. For an action: the artifact that has it, if any.
};

struct ForkLink {
  std::uint64_t fork;
  std::uint32_t depth;  // The frame that forked.
};

struct Deadline {
  TimerKey timer;
  std::uint32_t depth;
};

// Something done to an intention in the middle of its own step, which takes effect when that ends.
struct Interrupt {
  enum class Kind : std::uint8_t { None, Succeed, Fail, Drop };

  Kind kind = Kind::None;
  std::uint32_t depth = 0;
};

struct Intention {
  enum class State : std::uint8_t {
    Running,  // In the VM, or stopped in the middle of a query.
    Ready,    // In the run queue, or the atomic intention.
    Posted,   // Waiting for its top frame's event to be taken.
    Waiting,
    Held,  // Would be ready, but is suspended.
  };

  Frame& top() { return frames.back(); }
  const Frame& top() const { return frames.back(); }
  const Term& functor(const Frame& frame) const { return bindings.cells[frame.goal - 2]; }
  const Term& annotations(const Frame& frame) const { return bindings.cells[frame.goal - 1]; }
  std::span<const Term> arguments(const Frame& frame) const {
    return bindings.cells.from(frame.goal).first(functor(frame).arity());
  }
  bool is_atomic() const { return atomic_frames > 0; }
  bool waits_for(Wait::Kind kind) const { return wait.serial != 0 && wait.kind == kind; }

  // An operation of an artifact stays within the world, so nothing outside has to know of it.
  bool waits_for_outside() const { return waits_for(Wait::Kind::Action) && !wait.answers; }

  bool has_duties() const { return static_cast<bool>(optional_duties); }
  const Duties& duties() const { return *optional_duties; }
  Duties& duties() {
    if (!optional_duties) optional_duties = Box<Duties>::make();
    return *optional_duties;
  }
  bool has_undos_for_top() const {
    return has_duties() && !duties().undos.empty() &&
           duties().undos.back().depth + 1 == frames.size();
  }
  void forget_duties() {
    optional_duties = {};
    purpose = Purpose::None;
    instance = no_instance;
  }

  // The nearest frame at or below `depth` that has an event of its own.
  std::uint32_t event_frame(std::uint32_t depth) const {
    while (frames[depth].has(Frame::Inline)) --depth;
    return depth;
  }
  std::uint32_t event_frame() const { return event_frame(frames.size() - 1); }

  // The next frame down that can still go on, skipping those that a handler has given up on.
  std::uint32_t live_below(std::uint32_t depth) const {
    return frames[depth].has(Frame::Handler) ? frames[depth].handles : depth - 1;
  }

  // Whether a builtin has made it wait, or has suspended or interrupted it.
  bool is_stopped() const {
    return state != State::Running || suspended || interrupt.kind != Interrupt::Kind::None;
  }

  // Gives up every alternative but the oldest `count`. Only between rules, not inside one.
  void cut(std::uint32_t count) {
    choices.truncate(count);
    leave_rules();
  }
  // Forgets where the rules that have failed would have returned to.
  [[gnu::always_inline]] void leave_rules() {
    continuations.truncate(choices.empty() ? 0 : choices.back().continuations);
  }

  // For the event whose arguments start at cell `goal`.
  [[gnu::always_inline]] Frame frame_for(TriggerKind kind, std::uint32_t goal,
                                         std::uint8_t flags) const {
    const Bindings::Mark mark{goal - 2, bindings.trail.size()};
    return {.goal = goal,
            .origin = mark,
            .start = mark,
            .chosen = mark,
            .choices = choices.size(),
            .kind = kind,
            .flags = flags};
  }
  [[gnu::always_inline]] Frame& push_frame(TriggerKind kind, std::uint32_t goal,
                                           std::uint8_t flags) {
    return *new (frames.push_uninitialised(1)) Frame(frame_for(kind, goal, flags));
  }
  void enter_atomic_frame() {
    top().flags |= Frame::Atomic;
    ++atomic_frames;
  }

  Bindings bindings;
  Stack<Frame> frames;
  Stack<Choice> choices;
  Stack<Continuation> continuations;
  Stack<Term> solutions;  // Of the `.findall` and `.count` in progress.

  // The VM's registers, while a long query has given way to other agents.
  Pc pc = nullptr;
  std::uint32_t base = 0;
  std::uint32_t continuation = 0;

  std::uint32_t next_plan = 0;  // How far the choice of a plan for the top frame has got.
  // While the top frame has no plan and no caller to show for it, the plan of its `step`.
  const Plan* poster = nullptr;

  std::uint64_t id = 0;
  Handle handle = no_handle;
  State state = State::Running;
  bool suspended = false;
  std::uint32_t atomic_frames = 0;
  std::uint32_t conditional_frames = 0;
  Interrupt interrupt;
  Wait wait;
  Vector<ForkLink> forks;
  Vector<Deadline> deadlines;

  // A sub-plan that reacts to a belief runs on a copy of the intention that owns it, and ends when
  // only the copied frames are left.
  std::uint64_t owner = 0;
  std::uint32_t inherited_frames = 0;

  std::uint32_t instance = no_instance;  // The desire on whose behalf it runs.
  std::uint32_t unknowns = 0;            // When the choice of a plan began.
  Purpose purpose = Purpose::None;
  Box<Duties> optional_duties;
};

}  // namespace tenet
