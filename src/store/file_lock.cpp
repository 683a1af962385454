#include "store/file_lock.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <mutex>
#include <set>
#include <thread>

#include "store/error.hpp"

namespace tenet::store {
namespace {

// Just past the bytes that SQLite locks.
constexpr off_t locked_byte = 0x4000'0400;
// A process that was killed a moment ago may still be on its way out.
constexpr int lock_tries = 25;
constexpr std::chrono::milliseconds lock_pause{20};

// Closing any descriptor of a file drops all of SQLite's locks on it, so a file that is locked in
// this process has to be refused without being opened.
struct LockedFiles {
  std::mutex mutex;
  std::set<std::pair<std::uint64_t, std::uint64_t>> identities;
};

LockedFiles& locked_files() {
  static auto* const files = new LockedFiles;  // Outlives any static store.
  return *files;
}

[[noreturn]] void throw_errno(int number) {
  throw StoreError(std::generic_category().message(number));
}

}  // namespace

FileLock::FileLock(std::filesystem::path path) : path_(std::move(path)) {
  for (int tries = 1; !try_to_take(); ++tries) {
    if (tries == lock_tries) throw StoreError("it is in use by another process");
    std::this_thread::sleep_for(lock_pause);
  }
}

FileLock::~FileLock() {
  const std::scoped_lock guard(locked_files().mutex);
  struct stat file{};
  if (is_made_here_ && lstat(path_.c_str(), &file) == 0 && file.st_ino == identity_.second)
    unlink(path_.c_str());
  close(descriptor_);
  locked_files().identities.erase(identity_);
}

bool FileLock::try_to_take() {
  const std::scoped_lock guard(locked_files().mutex);
  struct stat file{};
  is_made_here_ = stat(path_.c_str(), &file) != 0;
  if (!is_made_here_ && locked_files().identities.contains({file.st_dev, file.st_ino}))
    throw StoreError("it is in use in this process");

  descriptor_ = open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (descriptor_ < 0) throw_errno(errno);
  struct flock claim{.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = locked_byte, .l_len = 1};
  const int problem = fcntl(descriptor_, F_OFD_SETLK, &claim) == 0 ? 0 : errno;
  fstat(descriptor_, &file);
  is_made_here_ = is_made_here_ && file.st_size == 0;
  identity_ = {file.st_dev, file.st_ino};
  // The last holder may have renamed or removed it meanwhile.
  if (problem == 0 && stat(path_.c_str(), &file) == 0 && file.st_ino == identity_.second)
    return locked_files().identities.insert(identity_).second;
  close(descriptor_);
  if (problem != 0 && problem != EAGAIN && problem != EACCES) throw_errno(problem);
  return false;
}

}  // namespace tenet::store
