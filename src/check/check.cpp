#include "check/check.hpp"

#include <algorithm>
#include <set>

#include "check/references.hpp"
#include "check/shadowing.hpp"
#include "check/variables.hpp"
#include "connect/via.hpp"
#include "runtime/sources.hpp"
#include "society/organisation.hpp"
#include "syntax/limits.hpp"
#include "term/literal.hpp"

namespace tenet::checker {
namespace {

namespace fs = std::filesystem;

// The same for every way to spell a file's path.
std::string identity(const fs::path& path) {
  std::error_code error;
  const fs::path resolved = fs::weakly_canonical(fs::absolute(path, error), error);
  return (error ? path : resolved).string();
}

class WatchedFiles final : public FileSystem {
 public:
  explicit WatchedFiles(const FileSystem& files) : files_(files) {}

  std::optional<std::string> read(const std::string& path) const override {
    std::optional<std::string> text = files_.read(path);
    if (text) opened.insert(identity(path));
    return text;
  }
  std::vector<std::string> list(const std::string& folder) const override {
    return files_.list(folder);
  }

  mutable std::set<std::string> opened;

 private:
  const FileSystem& files_;
};

// A project or source, loaded with all that it uses.
struct Root {
  fs::path path;
  Cast cast;
  Problems problems;
};

class Checker {
 public:
  Checker(const FileSystem& files, const std::map<std::string, std::string>& named,
          std::optional<fs::path> config)
      : files_(files), named_(named), config_(std::move(config)) {}

  Report run(const std::vector<fs::path>& paths) {
    std::vector<fs::path> found;
    for (const fs::path& path : paths) search(path, found);
    std::ranges::stable_partition(found, is_project_file);

    std::deque<Root> loose;
    for (const fs::path& path : found) {
      if (!opened_.insert(identity(path)).second) continue;
      if (has_extension(path, ".xml") && check_organisation(path)) continue;
      Root root = load(path);
      if (!root.cast.is_project) {
        loose.push_back(std::move(root));
        continue;
      }
      take(root.problems);
      analyse(root.cast);
    }
    analyse_by_folder(loose);
    return report();
  }

 private:
  void search(const fs::path& path, std::vector<fs::path>& found) {
    const std::vector<std::string> inside = files_.list(path.string());
    std::error_code error;
    if (inside.empty() && !fs::is_directory(path, error)) {
      found.push_back(path);
      return;
    }
    searched_.insert((path / ".").lexically_normal());
    const std::size_t before = found.size();
    for (const fs::path file : inside)
      if (has_extension(file, ".asl") || is_project_file(file) ||
          (has_extension(file, ".xml") &&
           society::is_organisation_text(files_.read(file.string()).value_or(""))))
        found.push_back(file.lexically_normal());
    if (found.size() == before)
      problems_.push_back({.code = "usage",
                           .message = "there is no .asl, .mas2j or .jcm file in " + path.string()});
  }

  // False if there is no such file.
  bool check_organisation(const fs::path& path) {
    std::optional<std::string> text = files_.read(path.string());
    if (!text) return false;
    const auto organisation =
        society::parse_organisation(path.string(), std::move(*text), problems_);
    for (Problem problem : organisation ? organisation->unsupported : Problems()) {
      problem.severity = Problem::Severity::Warning;
      problems_.push_back(std::move(problem));
    }
    return true;
  }

  Root load(const fs::path& path) {
    Root root{path};
    const auto watched = std::make_shared<WatchedFiles>(files_);
    const Sources sources = read_sources({path}, *watched, root.problems);
    Loader loader(watched,
                  {sources.project_folder.value_or(""), sources.project.source_paths, named_});
    const auto& [config, is_sound] = config_in(config_folder(sources.folder));
    for (const auto& [name, program] : config.artifacts) loader.host_artifacts[name];
    const bool is_ported = sources.project.java_environment &&
                           config.port_of(sources.project.environment.name) != nullptr;
    root.cast = load_cast(sources.project, is_ported, loader, root.problems);
    root.cast.is_project = sources.project_folder.has_value();
    check_services(root, config, is_sound);

    opened_.insert(watched->opened.begin(), watched->opened.end());
    if (watched->opened.erase(identity(path)) == 0) opened_.erase(identity(path));
    used_.merge(watched->opened);
    return root;
  }

  // The nearest with a tenet.toml, going no higher than a folder that was named.
  fs::path config_folder(const fs::path& own) const {
    std::optional<fs::path> nearest;
    for (fs::path folder = own;; folder = folder.parent_path()) {
      if (!nearest && files_.read((folder / "tenet.toml").string())) nearest = folder;
      if (searched_.contains((folder / ".").lexically_normal())) return nearest.value_or(own);
      if (folder == folder.parent_path()) return own;
    }
  }

  // And whether it is free of errors.
  const std::pair<connect::Config, bool>& config_in(const fs::path& folder) {
    auto known = configs_.find(folder);
    if (known == configs_.end()) {
      Problems found;
      connect::Config config = connect::read_config(config_, folder, files_, found);
      known = configs_.try_emplace(folder, std::move(config), found.empty()).first;
      take(found);
    }
    return known->second;
  }

  static void check_services(Root& root, const connect::Config& config, bool is_sound) {
    for (const Member& member : root.cast.members) {
      // A test calls no service.
      const auto is_test = [](const auto& plan) {
        return plan->label && find_annotation(plan->label.annotations(), Term::atom("test"));
      };
      for (const Program& program : member.programs)
        connect::review(program, config,
                        is_sound && std::ranges::none_of(program.plans, is_test)
                            ? connect::Readiness::Defined
                            : connect::Readiness::None,
                        root.problems);
    }
  }

  // Files that belong to no project are likely to be run with their neighbours.
  void analyse_by_folder(std::deque<Root>& roots) {
    std::map<fs::path, Cast> folders;
    for (Root& root : roots) {
      if (used_.contains(identity(root.path))) continue;
      take(root.problems);
      std::ranges::move(root.cast.members,
                        std::back_inserter(folders[root.path.parent_path()].members));
    }
    for (const auto& [folder, cast] : folders) analyse(cast);
  }

  void analyse(const Cast& cast) {
    check_references(cast, problems_);
    check_shadowing(cast, problems_);
    for (const Member& member : cast.members)
      for (const Unit& unit : member.units) check_variables(unit, problems_);
  }

  void take(Problems& problems) { std::ranges::move(problems, std::back_inserter(problems_)); }

  Report report() {
    struct Listed {
      std::set<std::pair<std::uint32_t, std::string>> seen;
      std::array<int, 2> of_severity{};
    };
    std::map<std::string, Listed> by_path;
    std::map<std::string, Listed*> by_spelling;
    std::set<std::string> java_classes;
    Report report{.files = opened_.size()};

    const auto path_of = [](const Problem& problem) {
      return problem.span.file ? std::string_view(problem.span.file->path()) : "";
    };
    std::ranges::stable_sort(problems_, {}, [&](const Problem& problem) {
      return std::pair(path_of(problem), problem.span.begin);
    });
    for (Problem& problem : problems_) {
      const std::string path(path_of(problem));
      const bool is_error = problem.severity == Problem::Severity::Error;
      // The user cannot change Tenet's own libraries.
      if (!is_error && path.starts_with('$')) continue;
      Listed*& listed = by_spelling[path];
      if (listed == nullptr) listed = &by_path[identity(path)];
      // In a declaration the compiler may have found the same variable, and it comes first.
      const std::string& gist = problem.code == "unbound-variable" ? problem.code : problem.message;
      if (!listed->seen.emplace(problem.span.begin, gist).second) continue;
      if (problem.code == "needs-java" && !java_classes.insert(problem.message).second) continue;
      ++(is_error ? report.errors : report.warnings);
      if (++listed->of_severity[is_error ? 1 : 0] <= limits::warnings)
        report.problems.push_back(std::move(problem));
    }
    return report;
  }

  const FileSystem& files_;
  const std::map<std::string, std::string>& named_;
  std::optional<fs::path> config_;
  std::map<fs::path, std::pair<connect::Config, bool>>
      configs_;  // By folder; false if it has errors.
  std::set<fs::path> searched_;
  std::set<std::string> opened_;
  std::set<std::string> used_;  // By some other file.
  Problems problems_;
};

}  // namespace

Report check_paths(const std::vector<fs::path>& paths, const FileSystem& files,
                   const std::map<std::string, std::string>& named,
                   const std::optional<fs::path>& config) {
  const PermanentSymbols permanent;
  return Checker(files, named, config).run(paths);
}

}  // namespace tenet::checker
