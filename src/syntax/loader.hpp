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

// `artifact:tools.Counter` names the whole program of an artifact of that class.
inline constexpr std::string_view artifact_scheme = "artifact:";

// Finds and parses an agent's source and all that it includes. It is a value: a copy goes on
// numbering private namespaces as the original would.
class Loader {
 public:
  Loader(std::shared_ptr<const FileSystem> files, SourcePaths paths);

  struct Request {
    std::string path;  // As a program or project names it.
    Term space{};      // The namespace to load it into; none for the default.
    Span from{};       // Who asks: where to report a missing file, and whose folder is searched.
    bool is_program = false;  // It is an agent's whole source, and not included while one runs.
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

  // For a store. With `remembered`, a program gets the private namespaces that it had before,
  // whatever else has been added or read earlier.
  struct Numbering {
    std::uint32_t last = 0;
    std::optional<std::map<std::string, std::uint32_t>> remembered;
    bool is_by_name = false;  // So that the nodes of a cluster agree without asking.
  };
  Numbering& numbering() { return numbering_; }

  // The functions that an embedding program has defined.
  std::vector<std::string> host_functions;
  // The sources that stand for its classes of artifacts, by the class.
  std::map<std::string, std::string, std::less<>> host_artifacts;

  const FileSystem& files() const { return *files_; }
  std::shared_ptr<const FileSystem> exchange_files(std::shared_ptr<const FileSystem> files) {
    files_.swap(files);
    return files;
  }
  const SourcePaths& paths() const { return paths_; }
  void set_project(std::string folder, std::vector<std::string> search) {
    paths_.project_folder = std::move(folder);
    paths_.search = std::move(search);
  }

 private:
  void begin(std::string program);
  std::optional<Unit> load_artifact(const std::string& class_name, const Span& from,
                                    Problems& problems);

  std::shared_ptr<const FileSystem> files_;
  SourcePaths paths_;
  Numbering numbering_;
  // The program being read, if any, and how often it has asked for each private name.
  std::string program_;
  std::map<std::string, std::uint32_t, std::less<>> asked_;
};

// The text of a library that ships with Tenet, by its path under `lib/`: "asl/kqmlPlans.asl".
std::optional<std::string_view> bundled_source(std::string_view path);

}  // namespace tenet
