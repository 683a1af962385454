// Writes a world's transitions to a file, as JSON Lines.
#pragma once

#include <fstream>

#include "tenet/world.hpp"

namespace tenet::why {

// Without its line break.
std::string to_line(const Transition& transition);

// Makes the file if it is missing, and lets only its owner read it. Throws `Error` if it looks like
// a source or a store; `what` is to go there, and `example` shows how to ask for that.
std::error_code prepare_output(const std::filesystem::path& path, std::string_view what,
                               std::string_view example);

class TraceWriter {
 public:
  // With `flushes_lines`, the file can be read while the run goes on, and survives a crash.
  TraceWriter(std::filesystem::path path, bool flushes_lines);

  void write(const Transition& transition);
  // Throws `Error` if any line was lost.
  void close();

 private:
  void note_failure();

  std::filesystem::path path_;
  std::ofstream file_;
  bool flushes_lines_;
  std::error_code failure_;
};

}  // namespace tenet::why
