#pragma once

#include <map>
#include <memory>
#include <optional>

#include "syntax/clause.hpp"
#include "syntax/diagnostic.hpp"

namespace tenet {

struct SourcePaths {
  std::string project_folder;                // Empty for the working folder.
  std::vector<std::string> search;           // `aslSourcePath`, as written.
  std::map<std::string, std::string> named;  // Where `$NAME/` points.
};

// Finds and parses an agent's source and all that it includes. It is a value: a copy goes on
// numbering private namespaces as the original would.
class Loader {
 public:
  Loader(std::shared_ptr<const FileSystem> files, SourcePaths paths);

  struct Request {
    std::string path;  // As a program or project names it.
    Term space{};      // The namespace to load it into; none for the default.
    Span from{};       // Who asks: where to report a missing file, and whose folder is searched.
  };

  // Nothing, and an error, if the file is not found. After syntax errors it holds the clauses that
  // did parse.
  std::optional<Unit> load(const Request& request, Problems& problems);
  // As `load`, for text that is in no file.
  Unit load_text(std::string name, std::string text, Problems& problems);

  // A namespace that no other call has returned: `ns1`, `ns2`, ...
  Term fresh_namespace();
  // As that, but one which no source file spells by accident: `#1name`, `#2name`, ...
  Term private_namespace(std::string_view name);

  // How many of both there have been. A store puts it back.
  std::uint32_t& namespaces() { return namespaces_; }

  const FileSystem& files() const { return *files_; }
  const SourcePaths& paths() const { return paths_; }
  void set_project(std::string folder, std::vector<std::string> search) {
    paths_.project_folder = std::move(folder);
    paths_.search = std::move(search);
  }

 private:
  std::shared_ptr<const FileSystem> files_;
  SourcePaths paths_;
  std::uint32_t namespaces_ = 0;
};

// The text of a library that ships with Tenet, by its path under `lib/`: "asl/kqmlPlans.asl".
std::optional<std::string_view> bundled_source(std::string_view path);

}  // namespace tenet
