// Where the name of a source file leads.
#pragma once

#include "syntax/loader.hpp"

namespace tenet::syntax {

struct FoundSource {
  std::string path;
  std::string url;
  std::string text;
};

// Tries the project's folder, the source paths, the folder of `includer` (which may be null), the
// working folder and the bundled test libraries, in that order.
std::optional<FoundSource> locate(const Loader& loader, std::string_view name,
                                  const SourceFile* includer);

// An error that says why `name` was not found.
Problem missing_source(std::string_view name, const Span& from, const SourcePaths& paths);

// The class `tools.Counter` is one that the host has defined, or else `tools/Counter.asl` as
// `locate` finds it, or else one of Tenet's own.
std::optional<FoundSource> locate_artifact(const Loader& loader, const std::string& class_name,
                                           const SourceFile* asker);
Problem missing_artifact(const std::string& class_name, const Span& from);

// One spelling for all the paths that plainly name the same file.
std::string normal_path(std::string_view path);

}  // namespace tenet::syntax
