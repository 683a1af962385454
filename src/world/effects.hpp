// What the core asks of the outside. It performs none of these itself.
#pragma once

#include <variant>

#include "mind/time.hpp"
#include "mind/trace.hpp"
#include "syntax/diagnostic.hpp"
#include "term/term.hpp"

namespace tenet {

struct Errand;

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
  std::shared_ptr<const Errand> errand{};  // Set if it is for a connector, and not for the host.
};

struct ApprovalAsked {
  Term agent;
  std::uint64_t id;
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

using Effect = std::variant<PrintedLine, ActionRequest, ApprovalAsked, ActionCancelled, Traced,
                            FileToWrite, Problem>;

}  // namespace tenet
