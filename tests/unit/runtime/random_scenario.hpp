// Random programs with declarations, and random inputs for them. Conditions are kept as data, so
// that a test can evaluate them without the engine.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace tenet::test {

// Every key is one of these, and every value is below `value_count`.
inline const std::vector<std::string> all_keys{"a", "b", "c"};
inline constexpr int value_count = 3;

// The predicate ">" compares two values.
struct Atom {
  std::string predicate;
  std::vector<std::string> args;
  bool is_negated = false;
};
using Alternatives = std::vector<Atom>;
using Conjunction = std::vector<Alternatives>;
using Formula = std::vector<Conjunction>;

struct Stored {
  std::string name;
  std::size_t arity = 2;
  bool has_value = false;     // Its second argument is a number, and no part of its key.
  std::string declaration{};  // As far as `stale_after`. Empty for a plain belief.
  int stale_after = 0;
  int forget_after = 0;
  bool has_refresh = false;
};

struct Defined {
  Atom head;
  Formula when;
  int group = 0;         // Those of one group may read each other, though not under a `not`.
  bool is_rule = false;  // Written with `:-`.
};

struct Desired {
  struct Conflict {
    std::string desire;
    bool is_for_any_key;
  };

  std::string name;
  Formula when{};
  Formula goal{};
  bool maintains = false;
  std::string clauses{};
  std::vector<Conflict> conflicts{};
  std::set<std::string> subgoals{};  // At any depth.
};

struct Input {
  enum class Kind : std::uint8_t { Add, Remove, Goal, Step, Run, Answer };

  Kind kind;
  std::string literal{};
  int amount = 0;  // Steps, or milliseconds.
};

struct Scenario {
  static Scenario random(std::uint64_t seed);

  std::string source() const;
  // Only the beliefs and what follows from them, with nothing evaluated until `go` is believed.
  std::string source_to_start_afresh() const;
  std::string describe() const;

  std::uint64_t seed = 0;
  std::vector<Stored> stored{};
  std::vector<Defined> defined{};  // By group.
  // It has only a `when`, and no plans or callers, so its instances are just its options.
  Desired watcher{};
  std::vector<Desired> desires{};
  std::string actions{};
  std::vector<std::string> clauses{};  // Any of these can be left out.
  std::vector<Input> inputs{};
};

std::string text_of(const Atom& atom);

}  // namespace tenet::test
