#include "syntax/loader.hpp"

#include <fmt/format.h>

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
  // Without its folder, since the project may be run from another.
  begin(request.is_program ? request.path.substr(request.path.rfind('/') + 1) : "");
  return syntax::read_unit(*this, std::move(*source), request.space, problems);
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
  std::uint32_t unremembered = 0;
  std::uint32_t& number =
      numbering_.remembered && !program_.empty()
          ? (*numbering_
                  .remembered)[fmt::format("{} {} {}", program_, name, ++asked_[std::string(name)])]
          : unremembered;
  if (number == 0) number = ++numbering_.last;
  return Term::atom("#" + std::to_string(number).append(name));
}

}  // namespace tenet
