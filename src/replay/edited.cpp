#include "replay/edited.hpp"

#include <fmt/format.h>

#include <set>

#include "runtime/diagnostics.hpp"

namespace tenet::replay {
namespace {

std::string file_name(const std::filesystem::path& path) { return path.filename().string(); }

}  // namespace

Sources EditedFiles::sources(const Load& load, const std::vector<std::filesystem::path>& given,
                             Problems& problems) {
  Sources edited = read_sources(given, disk_, problems);
  if (edited.project_folder || has_errors(problems)) return edited;
  Sources recorded = read_sources({load.files.begin(), load.files.end()}, recorded_, problems);
  for (const std::filesystem::path& path : given) replace(recorded, path, given.size() == 1);
  return recorded;
}

void EditedFiles::replace(Sources& sources, const std::filesystem::path& given, bool is_only) {
  std::set<std::string> programs;
  for (const AgentEntry& entry : sources.project.agents) programs.insert(file_name(entry.source));
  std::set<std::string> names = programs;
  for (const std::string& path : recorded_.list(""))
    if (path.ends_with(".asl")) names.insert(file_name(path));

  std::string name = file_name(given);
  if (!names.contains(name) && is_only && programs.size() == 1) name = *programs.begin();
  if (!names.contains(name))
    throw_usage_error(
        fmt::format("the recording has no source named {}", name),
        fmt::format("give it the name of the one that it replaces: {}", fmt::join(names, ", ")));
  if (!programs.contains(name)) replacements_[name] = given.string();
  // A relative path would be looked for in the project's folder first.
  const bool is_ambiguous = !sources.project_folder.value_or("").empty();
  for (AgentEntry& entry : sources.project.agents)
    if (file_name(entry.source) == name)
      entry.source = (is_ambiguous ? std::filesystem::absolute(given) : given).string();
}

std::string EditedFiles::real_path(const std::string& path) const {
  const auto found = replacements_.find(file_name(path));
  return found != replacements_.end() ? found->second : path;
}

std::optional<std::string> EditedFiles::read(const std::string& path) const {
  if (const auto found = written_.find(path); found != written_.end()) return found->second;
  std::optional<std::string> text = disk_.read(real_path(path));
  return text ? text : recorded_.read(path);
}

std::vector<std::string> EditedFiles::list(const std::string& folder) const {
  std::vector<std::string> paths = disk_.list(folder);
  return paths.empty() && !folder.empty() ? recorded_.list(folder) : paths;
}

}  // namespace tenet::replay
