// From the paths that a user gives to the agents that they stand for.
#pragma once

#include <filesystem>

#include "syntax/project.hpp"

namespace tenet {

struct Sources {
  // Its `agents` include one for each `.asl` file given.
  Project project;
  std::optional<std::string> project_folder;  // Nothing if no project file was given.
  std::filesystem::path folder;               // The project's, or else the first source's.
};

// `paths` may hold `.asl` files, and one `.mas2j` project or a folder with one.
Sources read_sources(const std::vector<std::filesystem::path>& paths, const FileSystem& files,
                     Problems& problems);

}  // namespace tenet
