// What the core asks of the outside. It performs none of these itself.
#pragma once

#include <variant>

#include "mind/time.hpp"
#include "mind/trace.hpp"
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

struct ActionCancelled {
  Term agent;
  std::uint64_t id;
};

struct Traced {
  EntryId id;
  Time time;   // Since the run began.
  Term agent;  // None if it was the clock.
  std::shared_ptr<const TraceEntry> entry;
};

struct FileToWrite {
  std::string path;
  std::string text;
};

using Effect =
    std::variant<PrintedLine, ActionRequest, ActionCancelled, Traced, FileToWrite, Problem>;

}  // namespace tenet
