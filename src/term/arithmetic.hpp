#pragma once

#include <cmath>

#include "term/code.hpp"

namespace tenet {

[[noreturn]] void throw_division_by_zero();

// Takes the dividend's sign. Whole numbers avoid `fmod`, which is several times slower.
[[gnu::always_inline]] inline double modulo(double a, double b) {
  if (a >= 0 && a < 0x1p53 && b >= 1 && b < 0x1p53) [[likely]] {
    const auto whole_a = static_cast<std::int64_t>(a);
    const auto whole_b = static_cast<std::int64_t>(b);
    if (static_cast<double>(whole_a) == a && static_cast<double>(whole_b) == b) [[likely]]
      return static_cast<double>(whole_a % whole_b);
  }
  return std::fmod(a, b);
}

// Unary operators ignore `b`.
[[gnu::always_inline]] inline double calculate(Arithmetic op, double a, double b) {
  switch (op) {
    case Arithmetic::Add:
      return a + b;
    case Arithmetic::Subtract:
      return a - b;
    case Arithmetic::Multiply:
      return a * b;
    case Arithmetic::Divide:
      return a / b;
    case Arithmetic::Div:
      if (std::trunc(b) == 0) throw_division_by_zero();
      return std::trunc(std::trunc(a) / std::trunc(b)) + 0.0;
    case Arithmetic::Mod:
      return modulo(a, b);
    case Arithmetic::Power:
      return std::pow(a, b);
    case Arithmetic::Negate:
      return -a;
    case Arithmetic::Identity:
      break;
  }
  return a;
}

// The value of an arithmetic structure whose operands are already instantiated, or the structure
// itself while one is unbound. An operand of another type is an error, except in quoted code.
Term evaluate_arithmetic(const Term& expression, bool quoted);

}  // namespace tenet
