// The source files that a trace names, as they are now.
#pragma once

#include <filesystem>
#include <map>

#include "syntax/clause.hpp"

namespace tenet::why {

class SourceFiles {
 public:
  // A relative path is tried from the working folder, and then from the trace's.
  SourceFiles(const std::filesystem::path& trace, std::map<std::string, std::string> named);
  SourceFiles(std::shared_ptr<const FileSystem> store, std::map<std::string, std::string> named)
      : store_(std::move(store)), named_(std::move(named)) {}

  // The text of "file:line", without its indentation. Empty if it cannot be read.
  std::string_view line(std::string_view at);
  // The program that begins at "file:line", with what it includes. Null if it does not load.
  const Unit* program(std::string_view at);

 private:
  std::shared_ptr<const FileSystem> store_;
  std::map<std::string, std::string> named_;
  std::map<std::string, std::optional<SourceFile>> files_;
  std::map<std::string, std::optional<Unit>> programs_;
};

// As "file:line".
std::string place_of(const Span& span);

}  // namespace tenet::why
