#pragma once

#include <map>

#include "syntax/source.hpp"

namespace tenet {

class MemoryFiles final : public FileSystem {
 public:
  using Contents = std::map<std::string, std::string>;

  explicit MemoryFiles(Contents contents) : contents_(std::move(contents)) {}

  std::optional<std::string> read(const std::string& path) const override {
    const auto found = contents_.find(path);
    return found == contents_.end() ? std::nullopt : std::optional(found->second);
  }
  std::vector<std::string> list(const std::string& /*folder*/) const override { return {}; }

 private:
  Contents contents_;
};

}  // namespace tenet
