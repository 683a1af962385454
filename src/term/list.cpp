#include "term/list.hpp"

#include "term/order.hpp"

namespace tenet {

void ListBuilder::sort() { sort_terms(items()); }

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
