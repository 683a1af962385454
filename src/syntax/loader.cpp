#include "syntax/loader.hpp"

#include "syntax/locate.hpp"
#include "syntax/unit_reader.hpp"

namespace tenet {

Loader::Loader(std::shared_ptr<const FileSystem> files, SourcePaths paths)
    : files_(std::move(files)), paths_(std::move(paths)) {}

std::optional<Unit> Loader::load(const Request& request, Problems& problems) {
  const PermanentSymbols permanent;
  auto source = syntax::locate(*this, request.path, request.from.file.get());
  if (!source) {
    problems.push_back(syntax::missing_source(request.path, request.from, paths_));
    return std::nullopt;
  }
  return syntax::read_unit(*this, std::move(*source), request.space, problems);
}

Unit Loader::load_text(std::string name, std::string text, Problems& problems) {
  const PermanentSymbols permanent;
  std::string url = "file:" + name;
  return syntax::read_unit(*this, {std::move(name), std::move(url), std::move(text)}, {}, problems);
}

Term Loader::fresh_namespace() { return Term::atom("ns" + std::to_string(++namespaces_)); }

Term Loader::private_namespace(std::string_view name) {
  return Term::atom("#" + std::to_string(++namespaces_).append(name));
}

}  // namespace tenet
