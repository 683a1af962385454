#pragma once

#include "mind/marks.hpp"

namespace tenet {

// Numbered items whose numbers are used again.
template <class T>
class Slab {
 public:
  T& operator[](std::uint32_t index) {
    mark(index);
    return items[index];
  }
  const T& operator[](std::uint32_t index) const { return items[index]; }
  std::uint32_t index_of(const T& item) const {
    return static_cast<std::uint32_t>(&item - items.data());
  }
  std::uint32_t extent() const { return static_cast<std::uint32_t>(items.size()); }

  // Moves the other items.
  std::uint32_t add(T item) {
    if (free.empty()) {
      items.push_back(std::move(item));
      mark(extent() - 1);
      return extent() - 1;
    }
    const std::uint32_t index = free.back();
    free.pop_back();
    (*this)[index] = std::move(item);
    return index;
  }
  void remove(std::uint32_t index) {
    (*this)[index] = {};
    free.push_back(index);
  }
  void mark(std::uint32_t index) {
    if (marks) [[unlikely]]
      marks->mark(index);
  }

  // For a store.
  Vector<T> items;
  Vector<std::uint32_t> free;
  Box<Marks> marks;
};

}  // namespace tenet
