#pragma once

#include <cmath>

#include "term/code.hpp"

namespace tenet {

[[noreturn]] void throw_division_by_zero();

// From zero up to where doubles stop telling whole numbers apart.
[[gnu::always_inline]] inline bool is_in_counting_range(double value) {
  return std::bit_cast<std::uint64_t>(value) < std::bit_cast<std::uint64_t>(0x1p53);
}

[[gnu::always_inline]] inline bool is_count(double value) {
  return is_in_counting_range(value) &&
         static_cast<double>(static_cast<std::int64_t>(value)) >= value;
}

// Whether `calculate_simply` can do it. That calls no function, and is several times faster than
// `fmod`.
[[gnu::always_inline]] inline bool is_simple(Arithmetic op, double a, double b) {
  if (op == Arithmetic::Mod) return is_count(a) && is_count(b) && b >= 1;
  if (op == Arithmetic::Div) return is_in_counting_range(a) && is_in_counting_range(b) && b >= 1;
  return op != Arithmetic::Power;
}

[[gnu::always_inline]] inline double calculate_simply(Arithmetic op, double a, double b) {
  switch (op) {
    case Arithmetic::Add:
      return a + b;
    case Arithmetic::Subtract:
      return a - b;
    case Arithmetic::Multiply:
      return a * b;
    case Arithmetic::Divide:
      return a / b;
    case Arithmetic::Div: {
      const std::int64_t quotient = static_cast<std::int64_t>(a) / static_cast<std::int64_t>(b);
      return static_cast<double>(quotient);
    }
    case Arithmetic::Mod:
      return static_cast<double>(static_cast<std::int64_t>(a) % static_cast<std::int64_t>(b));
    case Arithmetic::Negate:
      return -a;
    default:
      return a;
  }
}

// Unary operators ignore `b`. `mod` takes the dividend's sign.
inline double calculate(Arithmetic op, double a, double b) {
  if (is_simple(op, a, b)) return calculate_simply(op, a, b);
  if (op == Arithmetic::Power) return std::pow(a, b);
  if (op == Arithmetic::Mod) return std::fmod(a, b);
  if (std::trunc(b) == 0) throw_division_by_zero();
  return std::trunc(std::trunc(a) / std::trunc(b)) + 0.0;
}

// The value of an arithmetic structure whose operands are already instantiated, or the structure
// itself while one is unbound. An operand of another type is an error, except in quoted code.
Term evaluate_arithmetic(const Term& expression, bool quoted);

}  // namespace tenet
