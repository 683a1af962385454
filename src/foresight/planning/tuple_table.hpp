#pragma once

#include <span>
#include <utility>

#include "foresight/planning/task.hpp"

namespace tenet::planning {

using Tuple = std::span<const std::uint32_t>;

// Numbers sequences of words, from zero, in the order in which they first come.
class TupleTable {
 public:
  // Its number, and whether it is new. Moves the other tuples, so it must not be one of them.
  std::pair<std::uint32_t, bool> insert(Tuple tuple);
  // `no_id` if it is not there.
  std::uint32_t find(Tuple tuple) const { return slots_[slot_for(tuple, hash_of(tuple))].id; }

  Tuple operator[](std::uint32_t id) const {
    return {words_.data() + starts_[id], words_.data() + starts_[id + 1]};
  }
  std::uint32_t size() const { return static_cast<std::uint32_t>(starts_.size() - 1); }
  std::size_t bytes() const {
    return words_.size() * 4 + starts_.size() * 8 + slots_.size() * sizeof(Slot);
  }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t id = no_id;
  };

  static std::uint32_t hash_of(Tuple tuple);
  std::size_t slot_for(Tuple tuple, std::uint32_t hash) const;
  void grow();

  std::vector<std::uint32_t> words_;
  std::vector<std::size_t> starts_{0};
  std::vector<Slot> slots_ = std::vector<Slot>(16);
};

}  // namespace tenet::planning
