#pragma once

#include <optional>
#include <string>
#include <vector>

#include "syntax/source.hpp"

namespace tenet {

struct Problem {
  enum class Severity : std::uint8_t { Error, Warning };

  // A further place that explains the problem, such as a goal on the stack.
  struct Note {
    Span span;
    std::string message;
  };

  Severity severity = Severity::Error;
  std::string code;  // Stable, for tools: "syntax", "needs-java", "unknown-action".
  Span span;
  std::string message;
  std::string help;
  std::vector<Note> notes;
};

using Problems = std::vector<Problem>;

bool has_errors(const Problems& problems);

// `file:line:column: error: message`, the source line and a caret, then help and notes.
std::string render(const Problem& problem);

// `text` with control characters and invalid UTF-8 spelled out, so that a terminal may show it.
std::string printable(std::string_view text);

// The candidate closest to `name`, if one is close enough to be a slip of the keys.
std::optional<std::string> nearest_name(std::string_view name,
                                        const std::vector<std::string_view>& candidates);

}  // namespace tenet
