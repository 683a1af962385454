// The messages on their way to one agent, oldest first. A queue is a number, and zero is empty.
#pragma once

#include "verify/interning.hpp"

namespace tenet::verify {

class Queues {
 public:
  struct Split {
    Id front;
    Id rest;
  };

  Queues() { intern({}); }

  std::uint32_t size(Id queue) const { return static_cast<std::uint32_t>(lists_[queue].size()); }
  // How many could arrive now. The others are held until the round ends.
  std::uint32_t free(Id queue) const { return notes_[queue].free; }

  Id push(Id queue, Id message, bool is_held) {
    const Id item = message * 2 + (is_held ? 1 : 0);
    const auto [entry, is_new] = pushed_.try_emplace(pair_of(queue, item));
    if (!is_new) return entry->second;
    std::vector<Id> items = copy(queue);
    items.push_back(item);
    return entry->second = intern(items);
  }

  Id release(Id queue) {
    if (notes_[queue].released != no_id) return notes_[queue].released;
    std::vector<Id> items = copy(queue);
    for (Id& item : items) item -= item % 2;
    const Id released = intern(items);
    return notes_[queue].released = released;
  }

  Split split(Id queue, std::uint32_t count) {
    if (count == 0) return {0, queue};
    if (count == 1 && notes_[queue].after_one.front != no_id) return notes_[queue].after_one;
    const std::vector<Id> items = copy(queue);
    const Split parts{intern(std::span(items).first(count)),
                      intern(std::span(items).subspan(count))};
    if (count == 1) notes_[queue].after_one = parts;
    return parts;
  }

 private:
  struct Note {
    std::uint32_t free = 0;
    Id released = no_id;
    Split after_one{no_id, no_id};
  };

  std::vector<Id> copy(Id queue) const { return {lists_[queue].begin(), lists_[queue].end()}; }
  Id intern(std::span<const Id> items) {
    const auto [id, is_new] = lists_.add(items);
    const auto is_free = [](Id item) { return item % 2 == 0; };
    if (is_new)
      notes_.push_back({static_cast<std::uint32_t>(std::ranges::count_if(items, is_free))});
    return id;
  }

  Lists lists_;
  std::vector<Note> notes_;
  boost::unordered_flat_map<std::uint64_t, Id> pushed_;
};

}  // namespace tenet::verify
