// Seeded runs on all cores. Results depend on the seed alone, never on the number of threads.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "lab/estimate.hpp"

namespace tenet::lab {

// One run, and its score. Several threads call it at once.
using Trial = std::function<double(std::uint64_t seed)>;

struct Batch {
  Trial trial;
  std::uint32_t runs = 0;
};

struct Effort {
  std::uint64_t seed = 0;
  unsigned threads = 1;
};

// The n-th run of every batch gets the same seed, so that policies meet the same worlds. If a trial
// throws, the work stops and this throws the same.
std::vector<Estimate> measure(std::span<const Batch> batches, Effort effort);

}  // namespace tenet::lab
