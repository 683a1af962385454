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

// Something in a project that only Java could run, as an error that says what to do instead.
struct JavaUse {
  Problem problem;
  // For a class: its keyword in a `.mas2j`, such as `agentClass`, and its name.
  std::string_view role{};
  std::string class_name{};
};

struct Project {
  std::string name;
  std::vector<AgentEntry> agents;
  std::vector<std::string> source_paths;
  ClassName environment;
  bool has_artifacts = false;
  // These are kept apart from other errors because such a project can still be checked, and because
  // a host may stand in for the environment or for an agent's class.
  std::optional<Problem> java_environment;
  std::vector<JavaUse> other_java;
  // It names a package, a platform, an institution or another node. Those bring files and
  // workspaces of their own, so `tenet check` cannot tell that one is missing.
  bool has_parts_elsewhere = false;
};

// Nothing after a syntax error.
std::optional<Project> parse_project(std::string path, std::string text, Problems& problems);

}  // namespace tenet
