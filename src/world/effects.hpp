// What the core asks of the outside. It performs none of these itself.
#pragma once

#include <variant>

#include "syntax/diagnostic.hpp"
#include "term/term.hpp"

namespace tenet {

struct PrintedLine {
  Term agent;
  std::string text;
  bool with_prefix;
  bool ends_line;
};

struct ActionRequest {
  Term agent;
  std::uint64_t id;  // Unique within the agent.
  Term action;
};

struct FileToWrite {
  std::string path;
  std::string text;
};

using Effect = std::variant<PrintedLine, ActionRequest, FileToWrite, Problem>;

}  // namespace tenet
