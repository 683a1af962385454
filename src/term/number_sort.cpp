// A few numbers go through a sorting network, which has no branch to mispredict.
#include "term/number_sort.hpp"

#include <algorithm>
#include <array>

namespace tenet {
namespace {

[[gnu::always_inline]] inline void put_in_order(double& first, double& second) {
  const double least = std::min(first, second);
  second = std::max(first, second);
  first = least;
}

// Batcher's odd-even merge of the two sorted halves of `count` numbers that lie `stride` apart.
template <std::size_t count, std::size_t stride>
[[gnu::always_inline]] inline void merge_halves(double* numbers) {
  if constexpr (count == 2) {
    put_in_order(numbers[0], numbers[stride]);
  } else {
    merge_halves<count / 2, 2 * stride>(numbers);
    merge_halves<count / 2, 2 * stride>(numbers + stride);
#pragma GCC unroll 16
    for (std::size_t i = 1; i < count - 1; i += 2)
      put_in_order(numbers[i * stride], numbers[(i + 1) * stride]);
  }
}

template <std::size_t count>
[[gnu::always_inline]] inline void run_network(double* numbers) {
  if constexpr (count > 1) {
    run_network<count / 2>(numbers);
    run_network<count / 2>(numbers + count / 2);
    merge_halves<count, 1>(numbers);
  }
}

template <std::size_t most>
void sort_at_most(std::span<double> numbers) {
  std::array<double, most> padded;
  padded.fill(INFINITY);
  std::ranges::copy(numbers, padded.begin());
  run_network<most>(padded.data());
  std::copy_n(padded.begin(), numbers.size(), numbers.begin());
}

}  // namespace

void sort_numbers(std::span<double> numbers) {
  if (numbers.size() <= 8) return sort_at_most<8>(numbers);
  if (numbers.size() <= 16) return sort_at_most<16>(numbers);
  if (numbers.size() <= 32) return sort_at_most<32>(numbers);
  std::ranges::sort(numbers);
}

}  // namespace tenet
