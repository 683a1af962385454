#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

#include "runtime/runtime.hpp"
#include "tenet/world.hpp"

namespace tenet::durable_test {

namespace fs = std::filesystem;

class Folder {
 public:
  Folder() {
    std::string pattern = (fs::temp_directory_path() / "tenet-durable-XXXXXX").string();
    path_ = mkdtemp(pattern.data());
  }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() { fs::remove_all(path_); }

  fs::path operator/(const std::string& name) const { return path_ / name; }
  fs::path write(const std::string& name, const std::string& text) const {
    std::ofstream(path_ / name) << text;
    return path_ / name;
  }

 private:
  fs::path path_;
};

// Nothing is synced, since no test cuts the power.
inline Options kept_in(const fs::path& store) {
  return {.virtual_clock = true, .threads = 1, .state = {{.location = store, .syncs = false}}};
}

inline void commit(World& world) {
  runtime_of(world).when_committed([] {});
}

}  // namespace tenet::durable_test
