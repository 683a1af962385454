// What can happen next in a world, and what fairness promises will.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "mind/fate.hpp"
#include "mind/time.hpp"

namespace tenet::verify {

using Seat = std::uint32_t;
// A set of them is one word.
inline constexpr Seat max_seats = 64;
using Seats = std::uint64_t;

inline Seats only(Seat seat) { return Seats{1} << seat; }

// A set of `Fate::Use`.
struct Uses {
  static Uses of(Fate::Use use) { return {1U << static_cast<unsigned>(use)}; }
  bool has(Fate::Use use) const { return (bits & of(use).bits) != 0; }
  void add(Fate::Use use) { bits |= of(use).bits; }

  unsigned bits = 0;
};

struct Move {
  enum class Kind : std::uint8_t {
    Rest,   // Nothing happens, in a state in which nothing has to.
    Step,   // An agent takes one, after `number` messages have arrived.
    Input,  // An agent is given the offer with this `number`.
    Close,  // The round ends: shared writes, births and deaths take effect, and the world's timers
            // ring.
    Advance,  // The clock moves on by `delay`.
  };

  Kind kind = Kind::Rest;
  Seat seat = 0;
  std::uint32_t number = 0;
  Time delay = 0;
  // To the questions that it raises. Those past the end are answered with zero.
  std::vector<std::uint32_t> answers{};
  std::optional<Fate::Question> pause{};  // Where a step stops short.
  // Tells what an agent has asked of the world in it from what it asks in any other.
  std::uint32_t id = 0;
};

// A path is fair unless something is owed from some point on, and is never done.
struct Debts {
  enum Kind : std::uint8_t { Step, Mail, Timer, Answer, World };
  static constexpr Seats close = 1;  // These three are of the kind `World`.
  static constexpr Seats advance = 2;
  static constexpr Seats ring = 4;

  bool operator==(const Debts&) const = default;
  bool empty() const { return *this == Debts(); }
  Debts operator&(const Debts& other) const {
    Debts both;
    for (std::size_t kind = 0; kind < of.size(); ++kind) both.of[kind] = of[kind] & other.of[kind];
    return both;
  }
  Debts without(const Debts& other) const {
    Debts rest;
    for (std::size_t kind = 0; kind < of.size(); ++kind) rest.of[kind] = of[kind] & ~other.of[kind];
    return rest;
  }

  std::array<Seats, 5> of{};
};

}  // namespace tenet::verify
