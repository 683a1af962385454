#pragma once

#include <cstdint>

namespace tenet {

// The generator that `java.util.Random` specifies, so that a seeded program draws what it drew on
// Jason.
class Random {
 public:
  explicit Random(std::int64_t seed = 0)
      : state_((static_cast<std::uint64_t>(seed) ^ multiplier) & mask) {}

  // For a store.
  std::uint64_t& state() { return state_; }

  // In [0, 1).
  double fraction() {
    const std::uint64_t high = next(26);
    return static_cast<double>(high << 27 | next(27)) * 0x1p-53;
  }

  // In [0, bound), for a bound from 1 to 2^31 - 1.
  std::uint32_t below(std::uint32_t bound) {
    if ((bound & (bound - 1)) == 0) return static_cast<std::uint32_t>(bound * next(31) >> 31);
    while (true) {
      const std::uint64_t draw = next(31);
      // The last, incomplete run of `bound` values would favour small results.
      if (draw - draw % bound + bound <= 0x8000'0000)
        return static_cast<std::uint32_t>(draw % bound);
    }
  }

 private:
  static constexpr std::uint64_t multiplier = 0x5DEECE66D;
  static constexpr std::uint64_t mask = (std::uint64_t{1} << 48) - 1;

  std::uint64_t next(int bits) {
    state_ = (state_ * multiplier + 0xB) & mask;
    return state_ >> (48 - bits);
  }

  std::uint64_t state_;
};

}  // namespace tenet
