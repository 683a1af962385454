#pragma once

#include <optional>

#include "syntax/source.hpp"

namespace tenet {

class Disk final : public FileSystem {
 public:
  std::optional<std::string> read(const std::string& path) const override;
  std::vector<std::string> list(const std::string& folder) const override;

  // Replaces the file whole or not at all. Returns the reason if it could not.
  static std::optional<std::string> write(const std::string& path, std::string_view text);
};

}  // namespace tenet
