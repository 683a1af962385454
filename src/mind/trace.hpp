#pragma once

#include <string>
#include <vector>

#include "syntax/source.hpp"

namespace tenet {

// An entry's number in the trace. Zero while nothing is traced.
using EntryId = std::uint64_t;

// One transition, and the reason for it.
struct TraceEntry {
  enum class Kind : std::uint8_t { Belief, Desire, Intention, Action, Message, Agent, Decision };

  Kind kind = Kind::Belief;
  std::string subject;
  std::string_view to;  // A string literal.
  std::string reason;
  std::vector<EntryId> causes{};
  Span at{};
  // Further fields, by name.
  std::vector<std::pair<std::string_view, std::string>> details{};
};

}  // namespace tenet
