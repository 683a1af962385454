#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>

#include "term/memory.hpp"

namespace tenet {

// A double-ended queue in a ring. Unlike `std::deque` it allocates nothing while it is unused,
// which is what keeps an idle agent small.
template <class T>
class Queue {
 public:
  bool empty() const { return size_ == 0; }
  std::uint32_t size() const { return size_; }
  T& operator[](std::uint32_t position) { return ring_[(first_ + position) & mask_]; }
  const T& operator[](std::uint32_t position) const { return ring_[(first_ + position) & mask_]; }

  [[gnu::always_inline]] void push(T item) {
    if (size_ == ring_.size()) [[unlikely]]
      grow();
    (*this)[size_++] = std::move(item);
  }

  [[gnu::always_inline]] T pop() {
    assert(!empty());
    T item = std::move(ring_[first_]);
    first_ = (first_ + 1) & mask_;
    --size_;
    return item;
  }

  // Takes time in proportion to `position`.
  void insert(std::uint32_t position, T item) {
    if (size_ == ring_.size()) grow();
    first_ = (first_ - 1) & mask_;
    ++size_;
    for (std::uint32_t i = 0; i < position; ++i) (*this)[i] = std::move((*this)[i + 1]);
    (*this)[position] = std::move(item);
  }

  // Takes time in proportion to its position.
  template <class Predicate>
  void erase_first(Predicate wanted) {
    std::uint32_t position = 0;
    while (position < size_ && !wanted((*this)[position])) ++position;
    if (position == size_) return;
    for (; position > 0; --position) (*this)[position] = std::move((*this)[position - 1]);
    pop();
  }

  // Removes the items that satisfy `wanted`, and returns them in order.
  template <class Predicate>
  Vector<T> extract_if(Predicate wanted) {
    Vector<T> extracted;
    std::uint32_t kept = 0;
    for (std::uint32_t i = 0; i < size_; ++i) {
      if (wanted((*this)[i])) {
        extracted.push_back(std::move((*this)[i]));
      } else if (kept++ != i) {
        (*this)[kept - 1] = std::move((*this)[i]);
      }
    }
    size_ = kept;
    return extracted;
  }

 private:
  [[gnu::noinline]] void grow() {
    Vector<T> larger(std::max<std::size_t>(1, ring_.size() * 2));
    for (std::uint32_t i = 0; i < size_; ++i) larger[i] = std::move((*this)[i]);
    ring_ = std::move(larger);
    first_ = 0;
    mask_ = static_cast<std::uint32_t>(ring_.size() - 1);
  }

  Vector<T> ring_;
  std::uint32_t first_ = 0;
  std::uint32_t size_ = 0;
  std::uint32_t mask_ = 0;
};

}  // namespace tenet
