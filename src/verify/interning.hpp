// Numbers for things, by their content, in the order in which they were first seen.
#pragma once

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "term/hash.hpp"

namespace tenet::verify {

using Id = std::uint32_t;
inline constexpr Id no_id = ~Id{0};

struct Interned {
  Id id;
  bool is_new;
};

class Texts {
 public:
  Interned add(std::string text) {
    const auto [entry, is_new] = ids_.try_emplace(std::move(text), static_cast<Id>(ids_.size()));
    return {entry->second, is_new};
  }

 private:
  boost::unordered_flat_map<std::string, Id, std::hash<std::string>> ids_;
};

// Lists of ids. They are kept whole, so no two are taken for one.
class Lists {
 public:
  Id size() const { return static_cast<Id>(starts_.size() - 1); }
  // Until the next is added.
  std::span<const Id> operator[](Id id) const {
    return {items_.data() + starts_[id], items_.data() + starts_[id + 1]};
  }

  // `list` is not one of these.
  Interned add(std::span<const Id> list) {
    if (std::size_t{size()} * 2 >= slots_.size()) grow();
    std::uint64_t sum = list.size();
    for (const Id item : list) sum = (sum ^ item) * 0x9E37'79B9'7F4A'7C15 + (sum >> 29);
    const std::uint32_t hash = fold_hash(mix_hash(sum, 1));
    std::size_t place = hash & (slots_.size() - 1);
    for (; slots_[place].id != no_id; place = (place + 1) & (slots_.size() - 1))
      if (slots_[place].hash == hash && std::ranges::equal((*this)[slots_[place].id], list))
        return {slots_[place].id, false};
    slots_[place] = {hash, size()};
    items_.insert(items_.end(), list.begin(), list.end());
    starts_.push_back(items_.size());
    return {slots_[place].id, true};
  }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    Id id = no_id;
  };

  void grow() {
    const std::size_t count = std::max<std::size_t>(16, slots_.size() * 2);
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(count))) {
      if (slot.id == no_id) continue;
      std::size_t place = slot.hash & (count - 1);
      while (slots_[place].id != no_id) place = (place + 1) & (count - 1);
      slots_[place] = slot;
    }
  }

  std::vector<Id> items_;
  std::vector<std::size_t> starts_{0};
  std::vector<Slot> slots_;
};

inline std::uint64_t pair_of(Id high, Id low) { return std::uint64_t{high} << 32 | low; }

}  // namespace tenet::verify
