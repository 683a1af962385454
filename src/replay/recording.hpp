// The file that `--record` writes: a line that names the format, then events, then a last line if
// the run came to an end. Each event has its length before it and a checksum after.
#pragma once

#include <filesystem>

#include "replay/events.hpp"

namespace tenet::replay {

inline constexpr std::string_view recording_title = "tenet recording ";
// Rises with any change to the events that an earlier release could misread.
inline constexpr int recording_format = 2;
// Only the moves of a fate need the second.
inline constexpr int format_without_moves = 1;
inline constexpr std::string_view recording_end = "\nend of the recording\n";

void append_framed(std::string_view event, std::string& bytes);

class Recording {
 public:
  // Reads it through, and throws `Error` if it is no recording, is of a later format or is damaged.
  // One that breaks off is good up to there.
  explicit Recording(const std::filesystem::path& path);

  const std::string& name() const { return name_; }
  // Nothing after the last. Throws `durable::Damage`.
  std::optional<Event> next();
  [[noreturn]] void refuse_as_damaged(std::string_view why) const;

 private:
  void open(const std::filesystem::path& path);
  void check_title();
  void check_events();

  std::string name_;
  std::shared_ptr<const void> memory_;
  std::string_view whole_;
  std::string_view rest_;
};

}  // namespace tenet::replay
