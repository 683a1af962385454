// What one agent's source provides and what it relies on.
#pragma once

#include <unordered_set>

#include "check/predicates.hpp"
#include "syntax/clause.hpp"

namespace tenet::checker {

struct Facts {
  struct Read : Mention {
    bool is_trigger = false;
  };
  struct Request : Mention {
    Term receiver;  // As written; none for a broadcast.
  };
  struct FileUse {
    std::string path;
    Span span;
  };

  // The clauses must outlive the facts.
  void add(const Unit& unit);

  Predicates plans;           // Goals with a `+!` plan whose context is not `false`.
  Predicates disabled_plans;  // Goals with one whose context is.
  Predicates failure_plans;
  Predicates beliefs;  // Whatever the agent itself can make a query find.
  Predicates told;     // What it sends to others as beliefs.

  Predicates declared_beliefs;  // By `belief` or `derive`.
  Predicates declared_actions;
  Predicates desires;
  Predicates norms;
  Predicates norms_awaited;  // By plans for `+oblFulfilled(...)` and the like.
  Predicates forbidden;
  Predicates performed;  // The actions in steps, declared or not.
  Predicates refreshes;  // The actions that `refresh` names.
  Predicates scripts;    // The actions with a `+!script::` plan.
  Predicates effects;    // What actions ensure or yield.

  std::vector<Mention> goals;
  std::vector<Request> requests;  // `achieve` messages.
  std::vector<Read> reads;
  // Names within arguments, which a variable may carry to anywhere.
  std::unordered_set<std::string_view> data;

  std::vector<FileUse> included;  // By `.include`.
  std::vector<FileUse> created;   // By `.create_agent`.

  // What the lists above cannot show.
  bool has_unknown_plans = false;
  bool has_unknown_beliefs = false;
  bool tells_unknown_beliefs = false;
  bool passes_plans = false;
  bool creates_unknown_agents = false;
  bool has_environment = false;
  bool adopts_desires = false;  // Some `when` posts a goal.
  bool handles_any_goal = false;
  bool handles_messages = false;
  bool manages_plans = false;  // So the first applicable plan need not be the one that runs.

  // For when part of the agent's code cannot be read.
  void assume_anything() { has_unknown_plans = has_unknown_beliefs = tells_unknown_beliefs = true; }
};

}  // namespace tenet::checker
