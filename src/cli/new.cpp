#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cctype>
#include <filesystem>

#include "cli/commands.hpp"
#include "runtime/diagnostics.hpp"
#include "runtime/disk.hpp"

namespace tenet::cli {
namespace {

constexpr std::size_t longest_project_name = 100;

// It names a file, and stands in the project's source and in commands to paste into a shell.
bool is_project_name(std::string_view name) {
  const auto is_allowed = [](unsigned char c) { return std::isalnum(c) || c == '_' || c == '-'; };
  return !name.empty() && name.size() <= longest_project_name &&
         std::isalpha(static_cast<unsigned char>(name[0])) && std::ranges::all_of(name, is_allowed);
}

// Returns what went wrong, if anything.
std::optional<std::string> fill_project(const std::filesystem::path& folder) {
  using std::literals::operator""sv;
  const std::pair<std::string_view, std::string_view> files[]{
#include "new_project.inc"
  };
  const std::string name = folder.filename();
  const std::string identifier = boost::replace_all_copy(name, "-", "_");
  for (const auto& [file, text] : files)
    if (auto failure =
            Disk::write(folder / boost::replace_all_copy(std::string(file), "NAME", name),
                        boost::replace_all_copy(std::string(text), "NAME", identifier)))
      return failure;
  return std::nullopt;
}

}  // namespace

int new_project(const std::filesystem::path& path) {
  const std::filesystem::path folder = path.has_filename() ? path : path.parent_path();
  if (!is_project_name(folder.filename().native()))
    throw_usage_error(
        fmt::format("'{}' cannot name a project", folder.filename().native()),
        fmt::format("use up to {} ASCII letters, digits, '_' and '-', and begin with a letter",
                    longest_project_name));

  std::error_code error;
  if (!std::filesystem::create_directory(folder, error)) {
    if (!error || error == std::errc::file_exists)
      throw_usage_error(fmt::format("{} exists already", folder.native()), "choose another name");
    throw_usage_error(fmt::format("cannot make {}: {}", folder.native(), error.message()));
  }
  if (const std::optional<std::string> failure = fill_project(folder)) {
    std::filesystem::remove_all(folder, error);
    throw_usage_error(fmt::format("cannot write in {}: {}", folder.native(), *failure));
  }
  fmt::print("Made {}. In that folder, try 'tenet run .', 'tenet test .' and 'tenet check .'\n",
             folder.native());
  return 0;
}

}  // namespace tenet::cli
