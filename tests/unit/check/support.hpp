#pragma once

#include <gmock/gmock.h>

#include "check/check.hpp"

namespace tenet::checker {

using testing::ElementsAre;
using testing::IsEmpty;

using Contents = std::map<std::string, std::string>;
using Findings = std::vector<std::string>;

class FolderInMemory final : public FileSystem {
 public:
  explicit FolderInMemory(Contents contents) : contents_(std::move(contents)) {}

  std::optional<std::string> read(const std::string& path) const override {
    const auto found = contents_.find(path);
    return found == contents_.end() ? std::nullopt : std::optional(found->second);
  }
  std::vector<std::string> list(const std::string& folder) const override {
    std::vector<std::string> paths;
    for (const auto& [path, text] : contents_)
      if (path.starts_with(folder + "/")) paths.push_back(path);
    return paths;
  }

 private:
  Contents contents_;
};

// Checks the folder `app`, which holds `contents`.
inline Report report_on(const Contents& contents) {
  Contents in_folder;
  for (const auto& [name, text] : contents) in_folder["app/" + name] = text;
  return check_paths({"app"}, FolderInMemory(in_folder), {});
}

// Each as "code <the text it points at>", and then any suggestion.
inline Findings findings(const Contents& contents) {
  Findings found;
  for (const Problem& problem : report_on(contents).problems) {
    const Span& span = problem.span;
    const std::string place(span.file ? span.file->text().substr(span.begin, span.end - span.begin)
                                      : "");
    found.push_back(problem.code + " <" + place + ">" +
                    (problem.help.starts_with("did you mean") ? " " + problem.help : ""));
  }
  return found;
}

inline Findings alone(const std::string& source) { return findings({{"ann.asl", source}}); }

inline Findings in_project(const std::string& ann, const std::string& bob = "") {
  return findings(
      {{"app.mas2j", "MAS app { agents: ann; bob; }"}, {"ann.asl", ann}, {"bob.asl", bob}});
}

}  // namespace tenet::checker
