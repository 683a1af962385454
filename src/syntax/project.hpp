// Project files: `.mas2j`.
#pragma once

#include <optional>

#include "syntax/clause.hpp"
#include "syntax/diagnostic.hpp"

namespace tenet {

struct AgentOptions {
  bool requeue_events = false;     // events=requeue
  bool beliefs_new_focus = false;  // intBels=newFocus
  bool tail_calls = true;          // tro
  std::uint8_t verbosity = 1;
  std::uint16_t cycles_between_mail = 1;  // nrcbp
  std::uint16_t sense_cycles = 1;
  std::uint16_t deliberate_cycles = 1;
  std::uint16_t act_cycles = 1;
};

// A Java class that a project names, for which something else may stand in.
struct ClassName {
  std::string name;  // Empty if there is none.
  Span span;
  std::vector<std::string> arguments;  // As they are written.
};

struct AgentEntry {
  // From 1.
  std::string name_of(std::uint32_t instance) const {
    return instances == 1 ? name : name + std::to_string(instance);
  }

  std::string name;
  std::string source;
  Span span;
  std::uint32_t instances = 1;  // More than one: named `name1` and so on.
  std::vector<Clause> beliefs;
  std::vector<Clause> goals;
  AgentOptions options;
  ClassName agent_class{};
  std::vector<Clause> plans{};  // From Tenet's own library, besides those of the source.
};

struct Project {
  std::string name;
  std::vector<AgentEntry> agents;
  std::vector<std::string> source_paths;
  ClassName environment;
  bool has_artifacts = false;
  // What Tenet cannot run, as errors with the code "needs-java" that name the class and say what to
  // do instead. They are kept apart because such a project can still be checked, and because a
  // host may supply the environment.
  std::optional<Problem> java_environment;
  Problems other_java;
};

// Nothing after a syntax error.
std::optional<Project> parse_project(std::string path, std::string text, Problems& problems);

}  // namespace tenet
