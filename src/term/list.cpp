#include "term/list.hpp"

#include <cmath>

#include "term/order.hpp"

namespace tenet {

void ListBuilder::sort() {
  const auto is_ordinary = [](const Term& item) {
    return item.is_number() && !std::isnan(item.number());
  };
  if (!std::ranges::all_of(items_, is_ordinary)) {
    std::ranges::sort(items_, TermLess());
    return;
  }
  // Plain doubles sort several times faster.
  Stack<double, 64> numbers;
  for (const Term& item : items_) numbers.push(item.number());
  std::ranges::sort(numbers);
  items_.forget(items_.size());
  for (const double number : numbers) add(Term::number(number));
}

void ListBuilder::make_set() {
  sort();
  items_.truncate(static_cast<std::size_t>(std::ranges::unique(items_).begin() - items_.begin()));
}

Term list_of(std::initializer_list<Term> items) {
  ListBuilder list;
  for (const Term& item : items) list.add(item);
  return list.finish();
}

}  // namespace tenet
