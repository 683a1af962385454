// How long options last: a Kaplan-Meier estimate over the latest ones.
#pragma once

#include <array>
#include <cstdint>

namespace tenet::reconsider {

class Lifetimes {
 public:
  static constexpr std::uint32_t capacity = 64;

  struct Sample {
    double age = 0;
    double survival = 1;  // The share of options that outlive it.
    std::uint32_t serial = 0;
    bool has_vanished = false;
  };

  // If it has not vanished, its life is only known to be longer than `age`.
  void add(double age, bool has_vanished);
  // That an option of this age is still there after `more`.
  double chance(double age, double more) const;

  std::array<Sample, capacity> samples{};  // By age.
  std::uint32_t size = 0;
  std::uint32_t added = 0;

 private:
  double survival(double age) const;
};

}  // namespace tenet::reconsider
