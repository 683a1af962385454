// What typed AgentSpeak does to an agent. Steps and queries alike run as intentions, so that they
// share the processor with everything else and can be stopped.
#pragma once

#include "repl/console.hpp"
#include "repl/entry.hpp"
#include "runtime/runtime.hpp"

namespace tenet::repl {

// Whether this is the event that starts something typed, rather than a part of the program.
bool is_typed_event(const Term& functor);

class Conversation {
 public:
  // Takes over the world's output and diagnostics.
  Conversation(World& agents, Console& screen);

  const std::string& agent() const { return agent_; }
  // These throw `Error`, and then have changed nothing.
  void turn_to(const std::string& name);
  void enter(Entry::Kind kind, const std::string& text);
  void with_mind(const input::Code& use);

  // Whether what was typed last is running, rather than done or waiting.
  bool is_busy() const;
  // Drops what was typed last, if it is busy; or else all that was typed and has not ended, and
  // what keeps the agent running.
  void interrupt();

  World& world;
  Console& console;

 private:
  void add_clauses(const std::string& text);
  void add_plan(Mind& mind, std::shared_ptr<const Plan> plan);
  void start(Clause steps, bool may_be_query);
  void accept(const Problems& problems) const;
  void hear(const Diagnostic& diagnostic);

  AgentSystem& system_;
  std::string agent_;
  std::uint64_t entries_ = 0;
  std::set<std::string> answered_;  // The running queries that have had a solution.
};

}  // namespace tenet::repl
