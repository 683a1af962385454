#pragma once

#include <cstdint>
#include <filesystem>

namespace tenet::store {

// The one writer's claim on a file, which ends with the process. It is apart from SQLite's locks,
// and so keeps no reader out.
class FileLock {
 public:
  // Makes the file if it is missing. Throws `StoreError` if another has the lock.
  explicit FileLock(std::filesystem::path path);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  // Removes the file if it was made here, unless told to keep it.
  ~FileLock();

  void keep_file() { is_made_here_ = false; }

 private:
  bool try_to_take();

  std::filesystem::path path_;
  int descriptor_ = -1;
  std::pair<std::uint64_t, std::uint64_t> identity_;
  bool is_made_here_ = false;
};

}  // namespace tenet::store
