#include "store/private_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace tenet::store {

void make_private(const std::filesystem::path& path) {
  namespace fs = std::filesystem;
  if (fs::is_regular_file(path))
    return fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write);
  if (fs::exists(path)) return;
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (file < 0) throw fs::filesystem_error("open", path, {errno, std::generic_category()});
  close(file);
}

}  // namespace tenet::store
