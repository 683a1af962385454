#include "builtins/sorted_lists.hpp"

#include <array>
#include <bit>

#include "term/list.hpp"
#include "term/list_from_back.hpp"
#include "term/number_sort.hpp"
#include "term/order.hpp"

namespace tenet::builtins {
namespace {

// A short list of numbers, as doubles, which are several times cheaper to move and compare.
class FewNumbers {
 public:
  // False for any other list.
  bool read_sorted(const Term& list) {
    double* end = numbers_.data();
    double last = -INFINITY;
    bool falls = false;
    for (const Term& item : elements(list)) {
      if (!is_sortable_number(item) || end == numbers_.data() + numbers_.size()) return false;
      falls |= item.number() < last;
      *end++ = last = item.number();
    }
    size_ = static_cast<std::size_t>(end - numbers_.data());
    if (falls) sort_numbers(items());
    return true;
  }

  std::span<double> items() { return {numbers_.data(), size_}; }

 private:
  std::array<double, 128> numbers_;
  std::size_t size_ = 0;
};

// A set of small whole numbers, such as indices or ids, as bits. It needs no sorting.
class SmallWholes {
 public:
  // False for any other list.
  bool read(const Term& list) {
    // No word is indexed by an element, so that all stay in registers.
    std::array<std::uint64_t, word_count> bits{};
    for (const Term& item : elements(list)) {
      // As bits, negative numbers and other terms are greater still.
      if (item.bits() >= Term::number(64 * word_count).bits()) return false;
      const auto whole = static_cast<std::int32_t>(item.number());
      if (whole < item.number()) return false;
#pragma GCC unroll 4
      for (int word = 0; word < word_count; ++word)
        bits[word] |= std::uint64_t{whole >> 6 == word} << (~whole & 63);
    }
    bits_ = bits;
    return true;
  }

  Term combined_with(const SmallWholes& second, Overlap kept) const {
    ListInOneGo result;
    for (int word = word_count; word-- > 0;) {
      const std::uint64_t a = bits_[word];
      const std::uint64_t b = second.bits_[word];
      std::uint64_t left = (kept.only_first ? a & ~b : 0) | (kept.both ? a & b : 0) |
                           (kept.only_second ? b & ~a : 0);
      for (; left != 0; left &= left - 1)
        result.prepend(Term::number(64 * word + 63 - std::countr_zero(left)));
    }
    return result.finish();
  }

 private:
  static constexpr int word_count = 4;

  std::array<std::uint64_t, word_count>
      bits_{};  // The greatest number of a word is its lowest bit.
};

Term as_term(double number) { return Term::number(number); }
Term&& as_term(Term& term) { return std::move(term); }
bool is_before(double a, double b) { return a < b; }
bool is_before(const Term& a, const Term& b) { return compare(a, b) < 0; }

// Of two sorted runs, from the back, which is how a list is built.
template <class Item>
Term combine_sorted(std::span<Item> first, std::span<Item> second, Overlap kept) {
  ListFromBack result;
  Item* left = first.data() + first.size();
  Item* right = second.data() + second.size();
  // Steps back over the last element of a run, and its repeats.
  const auto take = [&result](const Item* begin, Item*& end, bool is_kept)
                        __attribute__((always_inline)) {
                          for (--end; end != begin && end[-1] == *end;) --end;
                          if (is_kept) result.prepend(as_term(*end));
                        };
  while (left != first.data() && right != second.data()) {
    if (is_before(right[-1], left[-1])) {
      take(first.data(), left, kept.only_first);
    } else if (is_before(left[-1], right[-1])) {
      take(second.data(), right, kept.only_second);
    } else {
      take(first.data(), left, kept.both);
      take(second.data(), right, false);
    }
  }
  while (kept.only_first && left != first.data()) take(first.data(), left, true);
  while (kept.only_second && right != second.data()) take(second.data(), right, true);
  return result.finish();
}

}  // namespace

Term sorted_list(const Term& list) {
  if (FewNumbers numbers; numbers.read_sorted(list)) {
    ListInOneGo result;
    for (std::size_t i = numbers.items().size(); i-- > 0;)
      result.prepend(Term::number(numbers.items()[i]));
    return result.finish();
  }
  ListBuilder items(list);
  items.sort();
  return items.finish();
}

Term combine_sets(const Term& first, const Term& second, Overlap kept) {
  if (SmallWholes left, right; left.read(first) && right.read(second))
    return left.combined_with(right, kept);
  if (FewNumbers left, right; left.read_sorted(first) && right.read_sorted(second))
    return combine_sorted(left.items(), right.items(), kept);
  ListBuilder left(first);
  ListBuilder right(second);
  left.sort();
  right.sort();
  return combine_sorted(left.items(), right.items(), kept);
}

}  // namespace tenet::builtins
