// Finds errors and likely mistakes in programs without running them.
#pragma once

#include <filesystem>
#include <map>

#include "syntax/diagnostic.hpp"

namespace tenet::checker {

struct Report {
  // Each once, by file and position. A file with very many has only its first ones listed.
  Problems problems;
  std::size_t files = 0;
  // These count the unlisted ones too.
  std::size_t errors = 0;
  std::size_t warnings = 0;
};

// `paths` are projects, `.asl` files and folders to search. `named` says where `$NAME/` points.
// Without a `config`, each is checked against the `tenet.toml` beside it.
Report check_paths(const std::vector<std::filesystem::path>& paths, const FileSystem& files,
                   const std::map<std::string, std::string>& named,
                   const std::optional<std::filesystem::path>& config = {});

}  // namespace tenet::checker
