#pragma once

#include <string>
#include <vector>

#include "syntax/source.hpp"

namespace tenet {

// An entry's number in the trace. Zero while nothing is traced.
using EntryId = std::uint64_t;

enum class TraceLevel : std::uint8_t {
  None,
  Declared,  // Declared beliefs, desires and actions, and the plans that are chosen for desires.
  All,
};

// One transition, and the reason for it.
struct TraceEntry {
  enum class Kind : std::uint8_t {
    Belief,
    Desire,
    Intention,
    Action,
    Message,
    Agent,
    Decision,
    Request
  };

  Kind kind = Kind::Belief;
  std::string subject;
  std::string_view to;  // A string literal.
  std::string reason;
  std::vector<EntryId> causes{};
  Span at{};
  // Further fields, by name.
  std::vector<std::pair<std::string_view, std::string>> details{};
  TraceLevel level = TraceLevel::Declared;  // The lowest that has it.
};

}  // namespace tenet
