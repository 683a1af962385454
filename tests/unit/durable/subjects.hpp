// Every program that the project has, for the tests that hold for all of them.
#pragma once

#include <sstream>

#include "runtime/sources.hpp"
#include "support.hpp"

namespace tenet::durable_test {

inline constexpr int shards = 4;

struct Subject {
  fs::path path;
  bool logs_actions = false;
};

inline std::string environment(const char* name, const std::string& otherwise) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): no thread sets it.
  return value != nullptr ? value : otherwise;
}

inline void find_subjects(const fs::path& path, std::vector<Subject>& found) {
  if (!fs::is_directory(path)) {
    std::stringstream text;
    if (path.extension() == ".asl") text << std::ifstream(path).rdbuf();
    // At the memory limit, the step that fails depends on how the memory is laid out.
    if (path.extension() == ".asl" && text.str().find("--memory-limit") == std::string::npos)
      found.push_back({path, text.str().find("--environment log") != std::string::npos});
    return;
  }
  std::vector<fs::path> children(fs::directory_iterator(path), {});
  std::ranges::sort(children);
  const auto project = std::ranges::find_if(children, is_project_file);
  if (project != children.end()) return found.push_back({*project});
  if (path.filename() == "lib") return;
  for (const fs::path& child : children) find_subjects(child, found);
}

inline std::vector<Subject> subjects_of(int shard) {
  const fs::path root = TENET_SOURCE_DIR;
  std::vector<Subject> all;
  const std::string other = environment("TENET_PROGRAMS", "");
  for (const fs::path& folder : other.empty()
                                    ? std::vector{root / "tests/scripts", root / "examples"}
                                    : std::vector{fs::path(other)})
    find_subjects(folder, all);
  std::vector<Subject> own;
  for (auto i = static_cast<std::size_t>(shard); i < all.size(); i += shards) own.push_back(all[i]);
  return own;
}

inline testing::AssertionResult are_same(const std::vector<std::string>& wanted,
                                         const std::vector<std::string>& got) {
  const auto [a, b] = std::ranges::mismatch(wanted, got);
  if (a == wanted.end() && b == got.end()) return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << "line " << a - wanted.begin() + 1 << " should be\n  "
         << (a != wanted.end() ? a->substr(0, 2000) : "(none)") << "\nand is\n  "
         << (b != got.end() ? b->substr(0, 2000) : "(none)");
}

}  // namespace tenet::durable_test
