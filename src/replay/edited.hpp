// The program that `--with` names, in place of the recorded one.
#pragma once

#include "replay/outside.hpp"
#include "runtime/disk.hpp"
#include "runtime/sources.hpp"

namespace tenet::replay {

// Files come from the disk, and those that are not there from the recording.
class EditedFiles final : public FileSystem {
 public:
  explicit EditedFiles(const Outside& recorded) : recorded_(recorded) {}

  // A project stands for itself. An `.asl` file replaces the recorded one of its name, or the only
  // one, so that the agents keep their names. Throws `Error` if there is none to replace.
  Sources sources(const Load& load, const std::vector<std::filesystem::path>& given,
                  Problems& problems);
  // In place of writing it.
  void keep(const std::string& path, std::string text) { written_[path] = std::move(text); }
  // Where the text that was read as `path` really is.
  std::string real_path(const std::string& path) const;

  std::optional<std::string> read(const std::string& path) const override;
  std::vector<std::string> list(const std::string& folder) const override;

 private:
  void replace(Sources& sources, const std::filesystem::path& given, bool is_only);

  const Outside& recorded_;
  Disk disk_;
  std::map<std::string, std::string> replacements_;  // By the names of the files.
  std::map<std::string, std::string> written_;
};

}  // namespace tenet::replay
