// The agents that may talk to each other, with all the code that they can come to run.
#pragma once

#include <deque>

#include "check/facts.hpp"
#include "compile/program.hpp"
#include "syntax/loader.hpp"
#include "syntax/project.hpp"

namespace tenet::checker {

// All the agents that are made from one source.
struct Member {
  std::vector<std::string> names;
  std::vector<Unit> units;        // The source, what the project adds, and what `.include` does.
  std::vector<Program> programs;  // Of those that have declarations, and no errors.
  Facts facts;
  bool has_errors = false;     // So clauses are missing, and any name may seem unknown.
  bool is_incomplete = false;  // That, or a file or a Java directive is missing.
};

struct Cast {
  std::deque<Member> members;
  bool is_project = false;  // If not, there may be any other agents and any environment.
  bool has_environment = false;
  bool has_custom_classes = false;
};

// Loads and compiles the project's agents and those that they create. What needs Java is only a
// warning here.
Cast load_cast(const Project& project, bool has_ported_environment, Loader& loader,
               Problems& problems);

}  // namespace tenet::checker
