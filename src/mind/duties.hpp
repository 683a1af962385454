// What an intention owes to others, and they to it. Most intentions have none of this.
#pragma once

#include <limits>

#include "compile/program.hpp"
#include "mind/trace.hpp"

namespace tenet {

using Pc = const Instruction*;

// An intention's place in its agent's table. It is reused; programs see `Intention::id` instead.
using Handle = std::uint32_t;
inline constexpr Handle no_handle = ~Handle{0};
inline constexpr std::uint32_t no_instance = ~std::uint32_t{0};

// Why an intention exists, if not for an event.
enum class Purpose : std::uint8_t {
  None,
  Pursuit,   // Runs a plan for an instance of a desire.
  Epilogue,  // Runs the failure plan of one.
  Refresh,
  Thought,  // Runs the goal of `reconsider ... by`.
  Script,   // Stands in for the service behind an action.
  Request,  // Calls a desire for someone outside.
  Undo,
  Branch,    // Of a `for ... parallel`.
  Planning,  // Makes a plan for an instance of a desire.
  Imagined,  // Runs the goal of `.imagine`, in a copy of the agent.
};

enum class PlanEnd : std::uint8_t {
  Finished,
  Succeeded,  // Declared achieved before its end.
  Failed,
  Dropped,
};

// What an intention does once it has settled up.
enum class Sequel : std::uint8_t { Release, Recover, GoOn };

// Refers to an intention that may have ended since.
struct Awaiter {
  Handle handle = no_handle;
  std::uint64_t id = 0;
};

// A block of a plan that runs as an intention of its own.
struct Routine {
  const Plan* plan = nullptr;
  Pc code = nullptr;
  Term values{};  // Of the plan's first slots, as a detached list.
  Span span{};
};

struct Undo {
  Routine routine;
  std::uint32_t depth = 0;  // Of the plan that it undoes.
  std::uint64_t serial = 0;
};

struct Branches {
  Pc code = nullptr;
  Term unstarted = Term::nil();
  double limit = std::numeric_limits<double>::infinity();
  bool is_best_effort = false;
  Term failure{};  // The first.
};

// A plan whose start is in the trace, and whose end is not yet.
struct TracedPlan {
  std::uint32_t depth = 0;
  EntryId entry = 0;
  std::uint64_t intention = 0;  // The one that started it, of which this may be a branch.
  std::string subject;
  Span span;
};

struct Duties {
  Term subject;  // What its purpose is about.
  Vector<Undo> undos;
  Vector<Awaiter> awaiters;       // They wait for its end.
  std::uint32_t outstanding = 0;  // How many ends it waits for.
  // While it settles up: the outermost plan to undo, and what follows.
  std::uint32_t depth = 0;
  Sequel sequel = Sequel::Release;
  Branches branches;

  Vector<TracedPlan> traced;
  EntryId latest = 0;  // The entry that explains what it does next.
};

}  // namespace tenet
