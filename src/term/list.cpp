#include "term/list.hpp"

#include "term/order.hpp"

namespace tenet {

void ListBuilder::make_set() {
  std::sort(items_.begin(), items_.end(), TermLess());
  items_.truncate(
      static_cast<std::size_t>(std::unique(items_.begin(), items_.end()) - items_.begin()));
}

Term list_of(std::initializer_list<Term> items) {
  ListBuilder list;
  for (const Term& item : items) list.add(item);
  return list.finish();
}

}  // namespace tenet
