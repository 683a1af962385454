#include "runtime/sources.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "society/jcm.hpp"
#include "world/agent_system.hpp"

namespace tenet {
namespace {

namespace fs = std::filesystem;

void refuse(Problems& problems, std::string message, std::string help = {}) {
  problems.push_back({.code = "usage", .message = std::move(message), .help = std::move(help)});
}

std::optional<fs::path> project_in(const fs::path& folder, Problems& problems) {
  std::vector<std::string> found;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error))
    if (is_project_file(entry.path())) found.push_back(entry.path().lexically_normal().string());
  if (found.size() == 1) return found.front();
  std::ranges::sort(found);
  found.empty()
      ? refuse(problems, fmt::format("there is no .mas2j or .jcm project in {}", folder.string()),
               "name the .asl files to run")
      : refuse(problems, fmt::format("there are several projects in {}", folder.string()),
               fmt::format("name one: {}", fmt::join(found, ", ")));
  return std::nullopt;
}

// Jason's way to use artifacts is to name CArtAgO as the environment.
void adopt_cartago(Project& project) {
  const std::string& name = project.environment.name;
  if (name != "jaca.CartagoEnvironment" && name != "c4jason.CartagoEnvironment") return;
  project.environment = {};
  project.java_environment.reset();
  std::erase_if(project.other_java,
                [](const JavaUse& use) { return use.class_name.ends_with(".CAgentArch"); });
  project.source_paths.insert(project.source_paths.end(), {"src/env", "src/java"});
  society::add_workspaces(project, Term::nil());
}

void add_project(Sources& sources, const fs::path& path, std::string text, const FileSystem& files,
                 Problems& problems) {
  if (sources.project_folder)
    return refuse(problems, fmt::format("{} is a second project, and only one can run at a time",
                                        path.string()));
  sources.project_folder = path.parent_path().string();
  std::optional<Project> project =
      has_extension(path, ".jcm")
          ? society::read_jcm(path.string(), std::move(text), files, problems)
          : parse_project(path.string(), std::move(text), problems);
  if (!project) return;
  adopt_cartago(*project);
  project->agents.insert(project->agents.begin(), sources.project.agents.begin(),
                         sources.project.agents.end());
  sources.project = std::move(*project);
}

}  // namespace

bool has_extension(const fs::path& path, std::string_view wanted) {
  return std::ranges::equal(path.extension().string(), wanted, [](char c, char lower) {
    return std::tolower(static_cast<unsigned char>(c)) == lower;
  });
}

bool is_project_file(const fs::path& path) {
  return has_extension(path, ".mas2j") || has_extension(path, ".jcm");
}

Sources read_sources(const std::vector<fs::path>& paths, const FileSystem& files,
                     Problems& problems) {
  Sources sources;
  for (const fs::path& given : paths) {
    std::error_code error;
    const std::optional<fs::path> path =
        fs::is_directory(given, error) ? project_in(given, problems) : given;
    if (!path) continue;
    sources.files.push_back(path->string());
    std::optional<std::string> text = files.read(path->string());
    if (!text) {
      refuse(problems, fmt::format(fmt::runtime(fs::exists(*path, error) ? "cannot read {}"
                                                                         : "there is no file {}"),
                                   path->string()));
    } else if (is_project_file(*path)) {
      add_project(sources, *path, std::move(*text), files, problems);
    } else if (has_extension(*path, ".asl")) {
      sources.project.agents.push_back({.name = path->stem().string(), .source = path->string()});
    } else {
      refuse(problems, fmt::format("{} is neither a .mas2j or .jcm project nor an .asl source",
                                   path->string()));
    }
  }
  if (!paths.empty()) sources.folder = sources.project_folder.value_or(paths[0].parent_path());
  return sources;
}

void add_sources(AgentSystem& system, const Sources& sources, Problems& problems) {
  const Project& project = sources.project;
  const Loader before = system.loader();
  if (sources.project_folder)
    system.loader().set_project(*sources.project_folder, project.source_paths);
  bool& is_ported = system.compiler->builtins().has_ported_environment;
  const bool was_ported = std::exchange(is_ported, is_ported || project.java_environment);
  system.add_agents(project.agents, problems);
  if (has_errors(problems)) {
    system.loader() = before;
    is_ported = was_ported;
  }
}

}  // namespace tenet
