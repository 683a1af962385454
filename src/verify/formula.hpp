// A property: queries about single states, joined by temporal operators.
#pragma once

#include <string>
#include <vector>

#include "syntax/clause.hpp"
#include "verify/stage.hpp"

namespace tenet::verify {

inline constexpr std::string_view probe_action = ".#probe";

struct Formula {
  enum class Kind : std::uint8_t { Query, Not, And, Or, Always, Eventually, Until, Possibly };

  // Its operands come before it.
  struct Node {
    Kind kind = Kind::Query;
    std::uint32_t left = 0;  // For a query, its number.
    std::uint32_t right = 0;
  };

  // Throws `Error`.
  static Formula parse(std::string_view text);

  const Node& root() const { return nodes.back(); }

  std::vector<Node> nodes;
  // In these, each question to an agent is a call of `probe_action`: (Probe, Agent, Pattern).
  std::vector<Clause> queries;
  std::vector<Probe> probes;
  std::vector<std::string> probe_texts;
  // The variables that several queries have. One query gives them their values.
  std::vector<std::string> variables;
  std::uint32_t binder = 0;
};

}  // namespace tenet::verify
