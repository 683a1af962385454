#include "syntax/locate.hpp"

#include <algorithm>
#include <filesystem>

#include "syntax/reporter.hpp"

namespace tenet::syntax {
namespace {

constexpr std::string_view file_scheme = "file:";
constexpr std::string_view test_libraries = "$jasonJar/test/jason/inc";
// No file system takes a longer one.
constexpr std::size_t longest_path = 4096;

std::string plain_path(std::string_view written) {
  if (written.starts_with(file_scheme)) written.remove_prefix(file_scheme.size());
  std::string path(written);
  std::ranges::replace(path, '\\', '/');
  return path;
}

// A `name` that is absolute stands alone.
std::string join(std::string_view folder, std::string_view name) {
  return normal_path((std::filesystem::path(folder) / name).generic_string());
}

std::string_view folder_of(std::string_view path) { return path.substr(0, path.rfind('/') + 1); }

// The NAME of `$NAME/...`.
std::string_view package_of(std::string_view path) {
  return path.starts_with('$') ? path.substr(1, path.find('/') - 1) : "";
}

// A package that is compiled into Tenet.
struct Bundle {
  std::string_view package;
  std::string_view folder;  // Under lib/.
  std::string_view shown_as;
};

const Bundle* bundle_named(std::string_view package) {
  static constexpr Bundle bundles[]{{"jason", "", "$jasonJar/"},
                                    {"jacamo", "jacamo/", "$jacamo/"},
                                    {"moise", "moise/", "$moise/"},
                                    {"tenet", "", "$tenet/"}};
  if (package.ends_with("Jar")) package.remove_suffix(3);
  const Bundle* found = std::ranges::find(bundles, package, &Bundle::package);
  return found != std::end(bundles) ? found : nullptr;
}

std::string file_of_class(std::string name) {
  if (name.ends_with(".asl")) return name;
  std::ranges::replace(name, '.', '/');
  return name + ".asl";
}

class Search {
 public:
  explicit Search(const Loader& loader) : files_(loader.files()), paths_(loader.paths()) {}

  std::optional<FoundSource> run(const std::string& name, const SourceFile* includer) const {
    if (name.starts_with('$')) return in_package(name);
    if (auto found = at(join(paths_.project_folder, name), name)) return found;
    for (const std::string& folder : paths_.search)
      if (auto found = in_project_or_here(join(plain_path(folder), name))) return found;
    if (includer != nullptr) {
      const std::string url = plain_path(includer->url());
      if (auto found = at(join(folder_of(includer->path()), name), join(folder_of(url), name)))
        return found;
    }
    if (auto found = at(normal_path(name), name)) return found;
    if (name.find('/') != std::string::npos) return std::nullopt;
    return in_package(join(test_libraries, name));
  }

 private:
  std::optional<FoundSource> read(const std::string& path, std::string_view seen_as) const {
    auto text = files_.read(path);
    if (!text) return std::nullopt;
    return FoundSource{path, std::string(file_scheme).append(seen_as), std::move(*text)};
  }

  std::optional<FoundSource> at(const std::string& path, std::string_view seen_as) const {
    return path.starts_with('$') ? in_package(path) : read(path, seen_as);
  }

  std::optional<FoundSource> in_project_or_here(const std::string& path) const {
    if (path.starts_with('$')) return in_package(path);
    auto found = read(join(paths_.project_folder, path), path);
    return found ? std::move(found) : read(path, path);
  }

  std::optional<FoundSource> in_package(const std::string& path) const {
    const std::string package(package_of(path));
    const std::string inside = normal_path(path.substr(std::min(package.size() + 2, path.size())));
    if (const auto named = paths_.named.find(package); named != paths_.named.end()) {
      const std::string mapped = join(plain_path(named->second), inside);
      if (auto found = read(mapped, mapped)) return found;
      if (auto found = read(join(paths_.project_folder, mapped), mapped)) return found;
    }
    const Bundle* bundle = bundle_named(package);
    const auto text =
        bundle != nullptr ? bundled_source(std::string(bundle->folder) + inside) : std::nullopt;
    if (!text) return std::nullopt;
    const std::string shown = std::string(bundle->shown_as) + inside;
    return FoundSource{shown, std::string(file_scheme) + shown, std::string(*text)};
  }

  const FileSystem& files_;
  const SourcePaths& paths_;
};

}  // namespace

std::string normal_path(std::string_view path) {
  return std::filesystem::path(path).lexically_normal().generic_string();
}

std::optional<FoundSource> locate(const Loader& loader, std::string_view name,
                                  const SourceFile* includer) {
  if (name.size() > longest_path || name.find('\0') != std::string::npos) return std::nullopt;
  return Search(loader).run(plain_path(name), includer);
}

std::optional<FoundSource> locate_artifact(const Loader& loader, const std::string& class_name,
                                           const SourceFile* asker) {
  for (const std::string& name : {class_name, class_name.substr(class_name.rfind('.') + 1)})
    if (const auto hosted = loader.host_artifacts.find(name); hosted != loader.host_artifacts.end())
      return FoundSource{"$host/" + name, "file:$host/" + name, hosted->second};
  const std::string file = file_of_class(class_name);
  auto own = locate(loader, file, asker);
  return own ? std::move(own) : locate(loader, "$tenet/artifacts/" + file, nullptr);
}

Problem missing_artifact(const std::string& class_name, const Span& from) {
  if (class_name.ends_with(".asl")) return missing_source(class_name, from, {});
  return {.code = "needs-java",
          .span = from,
          .message = "cannot find the artifact class " + in_quotes(class_name),
          .help = "write it in AgentSpeak, as src/env/" + printable(file_of_class(class_name)) +
                  ", or name its port in tenet.toml, under [artifacts.CLASS]"};
}

Problem missing_source(std::string_view name, const Span& from, const SourcePaths& paths) {
  const std::string path = plain_path(name.substr(0, longest_path));
  const std::string package(package_of(path));
  Problem problem{
      .code = "missing-file", .span = from, .message = "cannot find '" + printable(path) + "'"};
  if (path.starts_with("http:") || path.starts_with("https:") || path.starts_with("jar:")) {
    problem.help = "sources are read from files only; put a copy in the project";
  } else if (package.empty()) {
    problem.help = "it is not in the project's folder, in aslSourcePath or beside this file";
  } else if (bundle_named(package) == nullptr && !paths.named.contains(package)) {
    problem.help = "say where it is with '--path " + package + "=FOLDER'";
  }
  return problem;
}

}  // namespace tenet::syntax
