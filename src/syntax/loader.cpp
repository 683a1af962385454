#include "syntax/loader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "syntax/locate.hpp"
#include "syntax/unit_reader.hpp"
#include "term/hash.hpp"

namespace tenet {

Loader::Loader(std::shared_ptr<const FileSystem> files, SourcePaths paths)
    : files_(std::move(files)), paths_(std::move(paths)) {}

std::optional<Unit> Loader::load(const Request& request, Problems& problems) {
  const PermanentSymbols permanent;
  if (request.path.starts_with(artifact_scheme))
    return load_artifact(request.path.substr(artifact_scheme.size()), request.from, problems);
  auto source = syntax::locate(*this, request.path, request.from.file.get());
  if (!source) {
    problems.push_back(syntax::missing_source(request.path, request.from, paths_));
    return std::nullopt;
  }
  // Without its folder, since the project may be run from another.
  begin(request.is_program ? request.path.substr(request.path.rfind('/') + 1) : "");
  return syntax::read_unit(*this, std::move(*source), request.space, problems);
}

std::optional<Unit> Loader::load_artifact(const std::string& class_name, const Span& from,
                                          Problems& problems) {
  auto source = syntax::locate_artifact(*this, class_name, from.file.get());
  if (!source) {
    problems.push_back(syntax::missing_artifact(class_name, from));
    return std::nullopt;
  }
  begin(class_name);
  Unit unit = syntax::read_unit(*this, std::move(*source), {}, problems);
  if (auto common = load({.path = "$tenet/society/artifact.asl"}, problems))
    std::ranges::move(common->plans, std::back_inserter(unit.plans));
  return unit;
}

Unit Loader::load_text(std::string name, std::string text, Problems& problems) {
  const PermanentSymbols permanent;
  std::string url = "file:" + name;
  begin(name);
  return syntax::read_unit(*this, {std::move(name), std::move(url), std::move(text)}, {}, problems);
}

Term Loader::fresh_namespace() { return Term::atom("ns" + std::to_string(++numbering_.last)); }

void Loader::begin(std::string program) {
  program_ = std::move(program);
  asked_.clear();
}

Term Loader::private_namespace(std::string_view name) {
  std::uint32_t number = 0;
  if (numbering_.remembered && !program_.empty()) {
    const std::string key = fmt::format("{} {} {}", program_, name, ++asked_[std::string(name)]);
    std::uint32_t& kept = (*numbering_.remembered)[key];
    if (kept == 0)
      kept = numbering_.is_by_name ? static_cast<std::uint32_t>(hash_text(key)) : ++numbering_.last;
    number = kept;
  } else {
    number = ++numbering_.last;
  }
  return Term::atom("#" + std::to_string(number).append(name));
}

}  // namespace tenet
