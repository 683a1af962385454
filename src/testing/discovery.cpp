#include "testing/discovery.hpp"

#include <algorithm>
#include <set>

#include "runtime/diagnostics.hpp"
#include "runtime/disk.hpp"
#include "runtime/sources.hpp"
#include "syntax/loader.hpp"
#include "testing/harness.hpp"

namespace tenet::testing {
namespace {

namespace fs = std::filesystem;

// Where a project that is laid out for Jason's build keeps the sources that its tests include.
const std::vector<std::string> usual_folders = {"src/test/jason/inc", "src/test/jason/asl",
                                                "src/asl", "src/agt", "inc"};

fs::path identity(const fs::path& path) {
  std::error_code error;
  return fs::weakly_canonical(fs::absolute(path, error), error);
}

// Jason's test manager names files so, and tests can see the name in `code_src`.
std::string spelled_from_here(const fs::path& path) {
  return (path.is_absolute() ? path : "." / path.lexically_normal()).string();
}

bool is_in_hidden_folder(const fs::path& file, const fs::path& folder) {
  return std::ranges::any_of(file.lexically_relative(folder),
                             [](const fs::path& part) { return part.string().starts_with('.'); });
}

class Search {
 public:
  explicit Search(const Options& options) : named_paths_(options.paths) {}

  // False if there is neither a test nor an error at `path`.
  bool add(const fs::path& path) {
    const std::size_t before = sightings_;
    std::error_code error;
    if (fs::is_directory(path, error)) {
      add_folder(path, {.source_paths = usual_folders});
    } else {
      add_file(path, {.source_paths = usual_folders}, true);
    }
    return sightings_ > before;
  }

  // A file that a project runs, or that another file includes, is not also run alone.
  Discovery finish() {
    Discovery found;
    std::set<std::string> reported;
    for (Candidate& candidate : candidates_) {
      if (!candidate.errors.empty()) {
        if (reported.insert(render(candidate.errors.front())).second)
          found.failures.push_back(load_failure(candidate.suite, to_diagnostics(candidate.errors)));
      } else if (candidate.was_named || !used_by_others_.contains(identity(candidate.suite.path))) {
        found.suites.push_back(std::move(candidate.suite));
      }
    }
    return found;
  }

 private:
  struct Candidate {
    Suite suite;
    bool was_named = false;
    Problems errors{};
  };

  void add_folder(const fs::path& folder, const Suite& surroundings) {
    const std::vector<std::string> files = disk_->list(folder.string());
    // Projects come first, since a test manager's gives the source paths for other files.
    for (const char* const extension : {".mas2j", ".jcm", ".asl"})
      for (const fs::path file : files)
        if (file.extension() == extension && !is_in_hidden_folder(file, folder))
          add_file(file, surroundings, false);
  }

  void add_file(const fs::path& path, Suite suite, bool was_named) {
    const auto [known, is_new] = has_findings_.try_emplace(identity(path), false);
    if (!is_new) {
      sightings_ += known->second ? 1 : 0;
      return;
    }
    Problems problems;
    suite.path = spelled_from_here(path);
    const Sources sources = read_sources({path}, *disk_, problems);
    if (sources.project_folder) {
      suite = {.path = path,
               .folder = *sources.project_folder,
               .source_paths = sources.project.source_paths};
      const std::size_t before = sightings_;
      if (add_managed_folders(sources.project, suite)) {
        known->second = sightings_ > before;
        return;
      }
    }
    for (const AgentEntry& entry : sources.project.agents)
      if (has_tests(suite, sources.project_folder ? entry.source : suite.path.string(), entry.span,
                    problems))
        suite.testers.push_back(entry.instances == 1 ? entry.name : entry.name + "1");

    // Only a syntax error can hide a test. Whatever else stops a suite is found when it is loaded.
    std::erase_if(problems, [&](const Problem& problem) {
      return problem.severity != Problem::Severity::Error ||
             (!was_named && (problem.code == "needs-java" || problem.code == "missing-file"));
    });
    if (suite.testers.empty() && problems.empty()) return;
    known->second = true;
    ++sightings_;
    candidates_.push_back({std::move(suite), was_named, std::move(problems)});
  }

  // A project for Jason's test manager stands for the folders in its `create_tester_agents` goals.
  bool add_managed_folders(const Project& project, const Suite& suite) {
    bool is_managed = false;
    for (const AgentEntry& entry : project.agents) {
      for (const Clause& goal : entry.goals) {
        if (!goal.term.is_structure() || goal.term.name() != "create_tester_agents" ||
            !goal.term[0].is_string())
          continue;
        is_managed = true;
        const fs::path written(goal.term[0].text());
        std::error_code error;
        add_folder(
            fs::is_directory(suite.folder / written, error) ? suite.folder / written : written,
            {.source_paths = reachable_from_here(suite), .manager = suite.path});
      }
    }
    return is_managed;
  }

  static std::vector<std::string> reachable_from_here(const Suite& project) {
    std::vector<std::string> folders = project.source_paths;
    for (const std::string& folder : project.source_paths)
      folders.push_back((project.folder / folder).string());
    return folders;
  }

  bool has_tests(const Suite& suite, const std::string& source, const Span& from,
                 Problems& problems) {
    Loader loader(disk_, {suite.folder.string(), suite.source_paths, named_paths_});
    const Unit unit = loader.load({.path = source, .from = from}, problems).value_or(Unit());
    bool found = false;
    for (const Clause& plan : unit.plans) {
      if (!is_test_label(plan.term[0])) continue;
      found = true;
      note_use(suite, plan.span);
    }
    return found;
  }

  void note_use(const Suite& user, const Span& place) {
    if (place.file && identity(place.file->path()) != identity(user.path))
      used_by_others_.insert(identity(place.file->path()));
  }

  std::shared_ptr<Disk> disk_ = std::make_shared<Disk>();
  std::map<std::string, std::string> named_paths_;
  std::vector<Candidate> candidates_;
  std::map<fs::path, bool> has_findings_;
  std::set<fs::path> used_by_others_;
  std::size_t sightings_ = 0;
};

}  // namespace

Discovery discover(const std::vector<fs::path>& paths, const Options& options) {
  Search search(options);
  std::vector<Result> empty_paths;
  for (const fs::path& path : paths) {
    if (search.add(path)) continue;
    const Problem problem{.code = "no-tests",
                          .message = "there are no tests in " + path.string(),
                          .help = "a test is a plan with the label @[test]"};
    empty_paths.push_back(load_failure({.path = path}, {to_diagnostic(problem)}));
  }
  Discovery found = search.finish();
  found.failures.insert(found.failures.end(), empty_paths.begin(), empty_paths.end());
  return found;
}

}  // namespace tenet::testing
