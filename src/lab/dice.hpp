#pragma once

#include <cstdint>

namespace tenet::lab {

// SplitMix64: one word of state, so a world that holds one is cheap to copy. The standard library's
// distributions are avoided because their results differ between implementations.
class Dice {
 public:
  explicit Dice(std::uint64_t seed = 0) : state_(seed) {}

  // One of many unrelated sequences that follow from a seed.
  static Dice stream(std::uint64_t seed, std::uint64_t number) {
    return Dice(Dice(Dice(seed).next() + number).next());
  }

  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
  }

  // In [0, 1).
  double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

  // In [0, bound).
  std::uint32_t below(std::uint32_t bound) {
    return static_cast<std::uint32_t>((next() >> 32) * bound >> 32);
  }

  // Both ends included.
  int between(int least, int most) { return least + static_cast<int>(below(most - least + 1)); }

 private:
  std::uint64_t state_;
};

}  // namespace tenet::lab
