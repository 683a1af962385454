// JaCaMo's project files: `.jcm`.
#pragma once

#include "society/organisation.hpp"
#include "syntax/project_settings.hpp"

namespace tenet::society {

// A project as it is written, with the files that it uses.
struct Jcm {
  // An agent, an entry of several, or `*` for all.
  using Agents = Mention;

  struct Focus {
    Agents agents;
    Mention artifact;  // As `workspace.artifact`, or by its name alone.
    std::string space;
  };
  struct Join {
    Agents agents;
    Mention workspace;
  };
  struct Play {
    Agents agents;
    Mention role;
    Mention group;  // As `organisation.group`, or by its name alone.
  };

  struct Agent {
    AgentEntry entry;
    std::vector<Mention> names{};  // If `instances` lists them.
  };
  struct Artifact {
    Mention name;
    Mention class_name;
    Term arguments;
  };
  struct Workspace {
    Mention name;
    std::vector<Artifact> artifacts{};
  };
  // A group or a scheme.
  struct Board {
    Mention name;
    Mention type;
    std::string parent{};
    std::optional<Mention> owner{};
    std::vector<Mention> schemes{};  // That it is responsible for.
  };
  struct Instance {
    Mention name;
    Mention file;
    std::vector<Board> groups{};
    std::vector<Board> schemes{};
  };

  Project project;  // Without its agents.
  std::vector<Agent> agents;
  std::vector<Workspace> workspaces;
  std::vector<Instance> organisations;
  std::vector<std::string> organisation_paths;
  std::vector<Join> joins;
  std::vector<Focus> focuses;
  std::vector<Play> plays;
};

// jcm_parser.cpp
// Nothing after a syntax error.
std::optional<Jcm> parse_jcm(const std::string& path, std::string text, const FileSystem& files,
                             Problems& problems);

// jcm_setup.cpp
// A project whose first agent is the keeper of the workspaces, with the goal to set up the rest.
// Nothing if the file or an organisation is malformed or inconsistent.
std::optional<Project> read_jcm(const std::string& path, std::string text, const FileSystem& files,
                                Problems& problems);
// Gives any project what its agents need to use artifacts. `steps` are for that goal.
void add_workspaces(Project& project, const Term& steps);

}  // namespace tenet::society
