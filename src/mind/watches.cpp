#include "mind/watches.hpp"

#include <algorithm>

namespace tenet {

Term Topic::pattern(const Term& functor, std::span<const Term> args) const {
  return Term::assemble(functor, Term::nil(), [&](std::size_t i) {
    return i < 32 && (bound >> i & 1) != 0 ? args[i]
                                           : Term::variable(static_cast<std::uint32_t>(i));
  });
}

Vector<Watches::Shape>::iterator Watches::shape_of(const Topic& topic) {
  return std::ranges::find_if(shapes_, [&](const Shape& shape) {
    return shape.subject == topic.subject && shape.bound == topic.bound;
  });
}

void Watches::add(Watcher watcher, const Topic& topic, Row& list, std::uint64_t serial) {
  const memory::Ceiling lifted(memory::unlimited);
  if (const auto shape = shape_of(topic); shape != shapes_.end()) {
    ++shape->watches;
  } else {
    // Sorted, so that the order of waking does not depend on watches that have gone.
    shapes_.insert(std::ranges::upper_bound(shapes_, topic.bound, {}, &Shape::bound),
                   {topic.subject, topic.bound, 1});
  }
  if (free_ == no_row) {
    free_ = static_cast<Row>(watches_.size());
    watches_.emplace_back();
  }
  const Row row = std::exchange(free_, watches_[free_].next);
  watches_[row] = {topic, watcher, std::exchange(list, row), added_ = serial};
  chains_.insert(topic.key, row, true);
}

bool Watches::are_exactly(Row list, std::span<const Topic> topics) const {
  for (std::size_t i = topics.size(); i-- > 0; list = watches_[list].next)
    if (list == no_row || watches_[list].topic != topics[i]) return false;
  return list == no_row;
}

void Watches::remove_all(Row& list) {
  while (list != no_row) {
    const Row row = std::exchange(list, watches_[list].next);
    const Topic topic = watches_[row].topic;
    chains_.erase(topic.key, row);
    if (const auto shape = shape_of(topic); --shape->watches == 0) shapes_.erase(shape);
    watches_[row] = {.next = std::exchange(free_, row)};
  }
}

}  // namespace tenet
