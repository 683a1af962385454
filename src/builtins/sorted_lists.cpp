#include "builtins/sorted_lists.hpp"

#include <array>

#include "term/list.hpp"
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

Term as_term(double number) { return Term::number(number); }
Term as_term(Term& term) { return std::move(term); }
bool is_before(double a, double b) { return a < b; }
bool is_before(const Term& a, const Term& b) { return compare(a, b) < 0; }

// Of two sorted runs, from the back, which is how a list is built.
template <class Item>
Term combine_sorted(std::span<Item> first, std::span<Item> second, Overlap kept) {
  Term result = Term::nil();
  Item* left = first.data() + first.size();
  Item* right = second.data() + second.size();
  // Steps back over the last element of a run, and its repeats.
  const auto take = [&result](const Item* begin, Item*& end, bool is_kept) {
    for (--end; end != begin && end[-1] == *end;) --end;
    if (is_kept) result = Term::cons(as_term(*end), std::move(result));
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
  return result;
}

}  // namespace

Term sorted_list(const Term& list) {
  if (FewNumbers numbers; numbers.read_sorted(list)) {
    Term result = Term::nil();
    for (std::size_t i = numbers.items().size(); i-- > 0;)
      result = Term::cons(Term::number(numbers.items()[i]), std::move(result));
    return result;
  }
  ListBuilder items(list);
  items.sort();
  return items.finish();
}

Term combine_sets(const Term& first, const Term& second, Overlap kept) {
  if (FewNumbers left, right; left.read_sorted(first) && right.read_sorted(second))
    return combine_sorted(left.items(), right.items(), kept);
  ListBuilder left(first);
  ListBuilder right(second);
  left.sort();
  right.sort();
  return combine_sorted(left.items(), right.items(), kept);
}

}  // namespace tenet::builtins
