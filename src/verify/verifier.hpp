// Decides whether a program has a property. It does no I/O but to read the program.
#pragma once

#include <optional>

#include "verify/formula.hpp"
#include "verify/graph.hpp"

namespace tenet::verify {

struct Inquiry {
  Sources sources;
  Loader loader;
  std::optional<Formula> property{};
  bool allows_deadlock = false;
  bool is_slow = false;  // The clock need not wait for the agents.
  std::uint64_t max_states = no_id - 1;
  std::uint64_t max_depth = no_id;
  std::function<void()> poll = [] {};  // Is called every so often, and may throw `Cut`.
};

// A run of the program.
struct Example {
  std::vector<Move> moves;
  std::size_t loop = 0;  // So many of them, at the end, repeat for ever.
  // What the probes find, at the start and after each move.
  std::vector<std::string> sightings{};
  std::vector<Probe> probes{};
  bool ends_in_deadlock = false;
};

struct Finding {
  enum class Verdict : std::uint8_t { Holds, Violated, Unknown };

  Verdict verdict = Verdict::Unknown;
  std::optional<Example> example{};
  std::vector<std::pair<std::string, Term>> values{};  // Of the variables, in the example.
  std::vector<std::string> doubts{};                   // Why it is unknown.
  std::vector<std::string> assumptions{};              // On which it holds.
  std::vector<std::string> notes{};
  std::uint64_t states = 0;
  std::uint64_t moves = 0;
  std::uint64_t agent_states = 0;
  std::uint64_t depth = 0;
};

// Throws `Error` for a mistake in the program or the property.
Finding verify(const Inquiry& inquiry);

}  // namespace tenet::verify
