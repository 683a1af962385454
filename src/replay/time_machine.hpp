// Walks through a run in both directions, while it goes on or after it has ended.
//
// A *step* is one unit of work by one agent: a cycle, a line of a plan, or an inference. Steps are
// numbered from zero through the whole run, and within a round in the order of the agents. At
// position N, N steps are done, and the next has stopped just before the line that it runs.
//
// The past is not stored. It is run again, on a copy of the world, from a snapshot and the inputs
// since. So nothing here changes what agents do, except that a pause makes them late on the real
// clock.
//
// Use it on the world's thread only, between rounds: from a task given to `Runtime::post`. Such
// tasks also run while the world is paused, and while it lingers.
#pragma once

#include <memory>

#include "tenet/world.hpp"

namespace tenet {
class AgentSystem;
class FileSystem;
}  // namespace tenet

namespace tenet::replay {

using Step = std::uint64_t;

enum class Direction : std::uint8_t { Forwards, Backwards };

struct Breakpoint {
  enum class Kind : std::uint8_t {
    Line,    // Before a step on this line, or the first step of a plan that begins on it.
    Goal,    // A plan starts for a goal that matches `pattern`, or such a desire changes status.
    Belief,  // A belief that matches `pattern` is added, replaced, goes stale or is removed.
    Annotation,  // Before the first step of any plan whose label has `[breakpoint]`.
  };

  Kind kind = Kind::Line;
  std::string agent{};  // Empty for any.
  std::string file{};   // As the trace gives it.
  std::uint32_t line = 0;
  std::string pattern{};  // A term, which may have variables. A bare name matches any arity.
};

// What is about to happen at a position.
struct Place {
  double time = 0;      // Milliseconds since the run began, as in the trace.
  std::string agent{};  // Whose step it is. Empty at the present.
  std::uint64_t intention =
      0;  // Its `Intention::id`. This and the rest are empty if it runs no line.
  std::string file{};
  std::uint32_t line = 0;
};

struct Entry {
  Step step;  // The position just after it, before any other line has run.
  // A printed line is of the kind "output", and a diagnostic of the kind "problem". Their `seq` is
  // zero, and their subject is their text.
  Transition transition;
};

// How much memory history may take.
struct Budget {
  std::size_t events = std::size_t{32} << 20;  // Past this, the oldest history is dropped.
  // Past these, snapshots are thinned out. The first holds until the machine is used.
  std::size_t unused_snapshots = std::size_t{64} << 20;
  std::size_t snapshots = std::size_t{512} << 20;
  // The least work between two snapshots.
  std::chrono::microseconds spacing = std::chrono::milliseconds(20);
};

class TimeMachine {
 public:
  enum class State : std::uint8_t {
    Running,    // The position follows the present.
    Paused,     // No agent runs. Inputs are still taken, at the present.
    Searching,  // For the next place to stop, a little between any two tasks.
  };

  // Before the world is loaded. It may outlive the world, but not be used then.
  explicit TimeMachine(World& world, const Budget& budget = {});
  TimeMachine(const TimeMachine&) = delete;
  TimeMachine& operator=(const TimeMachine&) = delete;
  ~TimeMachine();

  // Where history begins. It is zero until old history has had to be dropped.
  Step first() const;
  // The present.
  Step last() const;
  Step position() const;
  State state() const;
  // No step will follow `last`, and no input should be given: the run is over, or is a recording.
  bool has_ended() const;
  // The index of the breakpoint that it last stopped at, until it moves again.
  std::optional<std::size_t> hit() const;
  // Why a search was given up, if one was, until it moves again.
  const std::string& trouble() const;

  void pause();
  // Pauses there, or at the nearest position that history has.
  void seek(Step position);
  // These two return at once. Ask for `state` until it is no longer `Searching`.
  // Goes to the next breakpoint. With none ahead the world runs on, still watching for them; with
  // none behind it stops at `first`.
  void resume(Direction direction = Direction::Forwards);
  // Goes to the next line that the agent runs, or any agent if `agent` is empty. From the present,
  // the world runs until there is one.
  void step(Direction direction, const std::string& agent = {});

  // Replaces them all. Throws `Error` for a pattern that is no term. While there is one, the world
  // runs several times slower.
  void set_breakpoints(std::vector<Breakpoint> breakpoints);
  const std::vector<Breakpoint>& breakpoints() const;
  // Whether a source that has been read mentions the `breakpoint` annotation.
  bool has_annotated_plans() const;
  // The sources read so far, which `list("")` names. It is a copy, and any thread may read it.
  std::shared_ptr<const FileSystem> sources() const;

  // These throw `Error` if running the past again gives something else than it did.
  // The world at the position: the live one at the present, and otherwise a copy. Only read it,
  // through `inspect`, `find`, `agent_names` and the like, and do not keep it beyond the task.
  AgentSystem& view();
  const Place& place();
  // Visits the entries with `from <= step <= to` in order, as `--trace` would have written them,
  // until `visit` returns false. Expect about a million steps a second. If `from` is zero, `seq`
  // is that of the whole trace and every cause is there. Otherwise `seq` and `causes` hold among
  // the entries of this call only, and a cause from before the stretch may be missing.
  void entries(Step from, Step to, const std::function<bool(const Entry&)>& visit);

  // After the run has ended: goes on doing tasks until the world is interrupted.
  void linger(World& world);

 private:
  struct Parts;
  std::shared_ptr<Parts> parts_;
};

}  // namespace tenet::replay
