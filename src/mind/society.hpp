// What an agent needs from the world around it. The world implements this, so the mind never
// depends on the world. Nothing asked of it takes effect before the round ends.
#pragma once

#include "compile/compiler.hpp"
#include "mind/agent.hpp"
#include "mind/declared/shared_beliefs.hpp"
#include "mind/fate.hpp"
#include "mind/host.hpp"
#include "syntax/loader.hpp"

namespace tenet {

struct Errand;
class Imagination;
class Mediator;
class Planner;

struct Limits {
  std::int64_t agent_bytes = std::int64_t{512} << 20;
  // Rule calls and backtracks in one step.
  std::int64_t query_inferences = 1'000'000'000;
};

// What all the agents of a world have in common.
struct Commons {
  Clock clock;
  Limits limits;
  std::shared_ptr<Compiler> compiler;
  bool has_environment = false;
  HostCode* host = nullptr;            // With one, rounds stay on the thread that runs the world.
  const Mediator* mediator = nullptr;  // Set if there are artifacts.
  Fate* fate = nullptr;                // Set during a move that it makes.
  const Planner* planner = nullptr;
  TraceLevel trace_level = TraceLevel::None;
  SharedBeliefs shared;
};

// Finished intentions, kept for their stacks' memory.
using SpareIntentions = Stack<Box<Intention>>;

class Society {
 public:
  Society(const Society&) = delete;
  Society& operator=(const Society&) = delete;

  // Each of these is on behalf of the agent that is running.
  virtual void print(std::string text, bool with_prefix, bool ends_line) = 0;
  virtual void report(Problem problem) = 0;
  virtual void write_file(std::string path, std::string text) = 0;
  // False if there is no environment.
  virtual bool request_action(std::uint64_t id, Term action) = 0;
  virtual void request_errand(std::uint64_t id, Term action,
                              std::shared_ptr<const Errand> errand) = 0;
  virtual void ask_approval(std::uint64_t id, Term action) = 0;
  virtual void cancel_action(std::uint64_t id) = 0;
  // Only if the level of tracing has the entry.
  virtual EntryId trace(TraceEntry entry) = 0;

  // False if there is no such agent.
  virtual bool send(const Term& receiver, Message&& message) = 0;
  virtual void broadcast(const Message& message) = 0;

  virtual bool has_agent(const Term& name) const = 0;
  virtual Term agent_names() const = 0;
  // The new agent's name: `name`, with a number added if it is taken. An empty `source` gives an
  // agent with no plans of its own.
  virtual Term create_agent(const Term& name, const std::string& source, const Span& from) = 0;
  // What to ask `create_agent` for when any name that begins so will do.
  virtual Term spare_name(const Term& stem) { return stem; }
  // The clone has every intention but the one with the id `cloning`.
  virtual Term clone_agent(const Term& name, std::uint64_t cloning) = 0;
  virtual bool kill_agent(const Term& name, double delay_ms) = 0;
  virtual void stop(double delay_ms, int exit_status) = 0;

  virtual void offer_service(const std::string& service, bool offered) = 0;
  virtual void subscribe(const std::string& service) = 0;
  virtual Term providers(const std::string& service) const = 0;

  virtual Loader& loader() = 0;
  // From then until its slice ends, this agent is the only one that may do what cannot wait for the
  // end of the round. Those that ask get their turns in the order of the agents.
  virtual void await_turn() = 0;

  void note(Fate::Use use) const {
    if (fate != nullptr) [[unlikely]]
      fate->note(use);
  }

  const Clock& clock;
  const Limits limits;
  Compiler* const compiler;
  const Builtins& builtins;
  SharedBeliefs& shared;
  SpareIntentions& spare_intentions;
  HostCode* const host;
  const Mediator* const mediator;
  Fate* const fate;
  const Planner* const planner;
  Imagination* imagination = nullptr;  // Set if that is what this is, and not the real world.
  const bool has_environment;
  const bool tracing;          // Everything.
  const bool traces_declared;  // At least what is declared.
  // An agent cannot go on until the effects have been carried out, or the clock has been read.
  bool awaits_outside = false;
  bool drew_random = false;

 protected:
  Society(Commons& commons, SpareIntentions& spares)
      : clock(commons.clock),
        limits(commons.limits),
        compiler(commons.compiler.get()),
        builtins(compiler->builtins()),
        shared(commons.shared),
        spare_intentions(spares),
        host(commons.host),
        mediator(commons.mediator),
        fate(commons.fate),
        planner(commons.planner),
        has_environment(commons.has_environment),
        tracing(commons.trace_level == TraceLevel::All),
        traces_declared(commons.trace_level != TraceLevel::None) {}
  ~Society() = default;
};

}  // namespace tenet
