#include "runtime/disk.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>

#include "syntax/limits.hpp"

namespace tenet {
namespace {

namespace fs = std::filesystem;

struct Close {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Close>;

}  // namespace

std::optional<std::string> Disk::read(const std::string& path) const {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  const File file(error ? nullptr : std::fopen(path.c_str(), "rb"));
  if (!file) return std::nullopt;
  // One byte too many is enough for the parser to refuse a huge file.
  std::string text(std::min<std::uintmax_t>(size, limits::file_bytes + 1), '\0');
  text.resize(std::fread(text.data(), 1, text.size(), file.get()));
  return text;
}

std::vector<std::string> Disk::list(const std::string& folder) const {
  std::vector<std::string> paths;
  std::error_code error;
  for (fs::recursive_directory_iterator
           entry(folder, fs::directory_options::skip_permission_denied, error),
       end;
       !error && entry != end; entry.increment(error)) {
    std::error_code unreadable;
    if (entry->is_regular_file(unreadable)) paths.push_back(entry->path().string());
  }
  std::ranges::sort(paths);
  return paths;
}

std::optional<std::string> Disk::write(const std::string& path, std::string_view text) {
  const std::string draft = path + ".tenet-draft";
  File file(std::fopen(draft.c_str(), "wb"));
  if (file && std::fwrite(text.data(), 1, text.size(), file.get()) == text.size() &&
      std::fclose(file.release()) == 0 && std::rename(draft.c_str(), path.c_str()) == 0)
    return std::nullopt;
  std::string reason = std::generic_category().message(errno);
  std::remove(draft.c_str());
  return reason;
}

}  // namespace tenet
