#include "mind/chains.hpp"

#include <algorithm>

namespace tenet {

namespace {

// Until then, moving every bucket costs more than the memory that a larger step wastes.
constexpr std::uint32_t quick_growth_ends = 1 << 16;

}  // namespace

void Chains::insert(std::uint32_t key, Row row, bool at_end) {
  if ((std::size_t{used_} + 1) * 2 > buckets_.size()) {
    const auto old =
        std::exchange(buckets_, Vector<Bucket>(std::max<std::size_t>(
                                    4, buckets_.size() * (used_ < quick_growth_ends ? 4 : 2))));
    for (const Bucket& bucket : old)
      if (bucket.first != no_row) buckets_[locate(bucket.key)] = bucket;
  }
  Bucket& bucket = buckets_[locate(key)];
  if (bucket.first == no_row) ++used_;
  bucket.key = key;
  links_.insert(bucket.first, row, at_end);
}

void Chains::erase(std::uint32_t key, Row row) {
  std::size_t hole = locate(key);
  links_.erase(buckets_[hole].first, row);
  if (buckets_[hole].first != no_row) return;

  // Close the hole with later buckets that probed past it, so that no tombstones pile up.
  --used_;
  const std::size_t mask = buckets_.size() - 1;
  for (std::size_t i = (hole + 1) & mask; buckets_[i].first != no_row; i = (i + 1) & mask) {
    if (((i - buckets_[i].key) & mask) < ((i - hole) & mask)) continue;
    buckets_[hole] = std::exchange(buckets_[i], {});
    hole = i;
  }
}

}  // namespace tenet
