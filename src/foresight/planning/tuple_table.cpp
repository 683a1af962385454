#include "foresight/planning/tuple_table.hpp"

#include <algorithm>

#include "term/hash.hpp"

namespace tenet::planning {

std::uint32_t TupleTable::hash_of(Tuple tuple) {
  std::uint64_t hash = tuple.size();
  for (const std::uint32_t word : tuple) hash = mix_hash(hash, word);
  return static_cast<std::uint32_t>(hash);
}

std::size_t TupleTable::slot_for(Tuple tuple, std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = hash & mask;
  while (slots_[at].id != no_id &&
         (slots_[at].hash != hash || !std::ranges::equal((*this)[slots_[at].id], tuple)))
    at = (at + 1) & mask;
  return at;
}

std::pair<std::uint32_t, bool> TupleTable::insert(Tuple tuple) {
  const std::uint32_t hash = hash_of(tuple);
  Slot& slot = slots_[slot_for(tuple, hash)];
  if (slot.id != no_id) return {slot.id, false};
  slot = {hash, size()};
  words_.insert(words_.end(), tuple.begin(), tuple.end());
  starts_.push_back(words_.size());
  if (starts_.size() * 3 > slots_.size() * 2) grow();
  return {size() - 1, true};
}

void TupleTable::grow() {
  const std::size_t mask = slots_.size() * 2 - 1;
  for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(mask + 1))) {
    if (slot.id == no_id) continue;
    std::size_t at = slot.hash & mask;
    while (slots_[at].id != no_id) at = (at + 1) & mask;
    slots_[at] = slot;
  }
}

}  // namespace tenet::planning
