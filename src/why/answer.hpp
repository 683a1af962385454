// An answer: sentences, each with those that explain it.
#pragma once

#include <string>

#include "why/trace.hpp"

namespace tenet::why {

struct Note {
  std::string text;
  std::string at{};              // "file:line", or empty.
  const Entry* entry = nullptr;  // The entry that the sentence tells of, if any.
  // For a part of a condition: that part, and "true", "false" or "unknown".
  std::string literal{};
  std::string_view truth{};
  std::vector<Note> notes{};
};

struct Answer {
  std::string_view agent;  // Empty for a shared belief.
  std::string_view kind;   // "belief", "goal", "action", "message" or "event".
  std::string subject;
  std::string_view state;  // At the end of the trace; "never" if it is not in it.
  Note note;
};

struct Report {
  std::vector<Answer> answers;
  std::size_t left_out = 0;
  bool names_agents = false;  // The trace has several.
};

}  // namespace tenet::why
