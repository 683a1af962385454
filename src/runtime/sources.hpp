// From the paths that a user gives to the agents that they stand for.
#pragma once

#include <filesystem>

#include "syntax/project.hpp"

namespace tenet {

class AgentSystem;

struct Sources {
  // Its `agents` include one for each `.asl` file given.
  Project project;
  std::optional<std::string> project_folder;  // Nothing if no project file was given.
  std::vector<std::string> files;             // The paths given, with a project for each folder.
  std::filesystem::path folder;               // The project's, or else the first source's.
};

// In any case of letters. `wanted` is in lower case.
bool has_extension(const std::filesystem::path& path, std::string_view wanted);
bool is_project_file(const std::filesystem::path& path);

// `paths` may hold `.asl` files, and one `.mas2j` or `.jcm` project or a folder with one.
Sources read_sources(const std::vector<std::filesystem::path>& paths, const FileSystem& files,
                     Problems& problems);

// Adds no agent if there is an error.
void add_sources(AgentSystem& system, const Sources& sources, Problems& problems);

}  // namespace tenet
