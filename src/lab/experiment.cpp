#include "lab/experiment.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>

#include "lab/refusal.hpp"
#include "runtime/disk.hpp"
#include "runtime/thread_crew.hpp"

namespace tenet::lab {

std::optional<std::string> Request::text(std::string_view name) const {
  const auto found = given.find(name);
  if (found == given.end()) return std::nullopt;
  return found->second;
}

double Request::number(const Parameter& parameter) const {
  const std::optional<std::string> typed = text(parameter.name);
  return typed ? parameter.parse_one(*typed) : parameter.usual;
}

std::uint32_t Request::runs(std::uint32_t usual) const {
  return static_cast<std::uint32_t>(number({"runs", "", 2, 1e8, static_cast<double>(usual)}));
}

Effort Request::effort() const {
  const double cores = usable_cores();
  return {.seed = static_cast<std::uint64_t>(number({"seed", "", 0, 1e15, 0})),
          .threads = static_cast<unsigned>(number({"threads", "", 1, 1024, cores}))};
}

void Request::exclude(std::string_view name, std::span<const std::string_view> others) const {
  for (const std::string_view other : others)
    if (has(other)) refuse("{} cannot be used with {}", flag_of(other), flag_of(name));
}

void prepare_output(const std::string& path) {
  namespace fs = std::filesystem;
  if (path == "-") return;
  if (path.empty()) refuse("the name of a file to write is empty");
  const fs::path folder = fs::absolute(path).parent_path();
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  // The file is replaced by renaming, which would put an end to a device or a pipe.
  if (fs::exists(status) && !fs::is_regular_file(status))
    refuse("cannot write {}: it is not an ordinary file ('-' is standard output)", path);
  fs::create_directories(folder, error);
  if (!error && access(folder.c_str(), W_OK) != 0) error.assign(errno, std::generic_category());
  if (error) refuse("cannot write {}: {}", path, error.message());
}

void write_output(const std::string& path, std::string_view text) {
  if (path == "-") return fmt::print("{}", text);
  prepare_output(path);
  if (const auto reason = Disk::write(path, text)) refuse("cannot write {}: {}", path, *reason);
}

}  // namespace tenet::lab
