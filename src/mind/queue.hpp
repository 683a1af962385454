#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <cstring>
#include <utility>

#include "term/memory.hpp"

namespace tenet {

// A double-ended queue in a ring. Unlike `std::deque` it allocates nothing while it is unused,
// which is what keeps an idle agent small. Items move as bytes, so T must not point into itself.
template <class T>
class Queue {
 public:
  Queue() = default;
  Queue(const Queue& other) : Queue() {
    for (std::uint32_t i = 0; i < other.size_; ++i) push(T(other[i]));
  }
  Queue(Queue&& other) noexcept { swap(other); }
  Queue& operator=(Queue other) noexcept {
    swap(other);
    return *this;
  }
  ~Queue() {
    while (!empty()) drop();
    if (ring_ != nullptr) memory::free_grown(ring_, capacity_ * sizeof(T));
  }

  bool empty() const { return size_ == 0; }
  std::uint32_t size() const { return size_; }
  T& front() { return ring_[first_]; }
  T& operator[](std::uint32_t position) { return ring_[wrapped(first_ + position)]; }
  const T& operator[](std::uint32_t position) const { return ring_[wrapped(first_ + position)]; }

  [[gnu::always_inline]] void push(T&& item) {
    if (size_ == capacity_) [[unlikely]]
      grow();
    new (&(*this)[size_++]) T(std::move(item));
  }
  [[gnu::always_inline]] void push(const T& item) { push(T(item)); }

  [[gnu::always_inline]] T pop() {
    T item = std::move(front());
    drop();
    return item;
  }
  [[gnu::always_inline]] void drop() {
    assert(!empty());
    front().~T();
    first_ = wrapped(first_ + 1);
    --size_;
  }

  // Takes time in proportion to `position`.
  void insert(std::uint32_t position, T item) {
    if (size_ == capacity_) grow();
    first_ = wrapped(first_ - 1);
    ++size_;
    new (&front()) T(std::move(item));
    for (std::uint32_t i = 0; i < position; ++i) std::swap((*this)[i], (*this)[i + 1]);
  }

  // Takes time in proportion to its position.
  template <class Predicate>
  void erase_first(Predicate wanted) {
    std::uint32_t position = 0;
    while (position < size_ && !wanted((*this)[position])) ++position;
    if (position == size_) return;
    for (; position > 0; --position) (*this)[position] = std::move((*this)[position - 1]);
    drop();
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
    while (size_ > kept) (*this)[--size_].~T();
    return extracted;
  }

 private:
  std::uint32_t wrapped(std::uint32_t position) const { return position & (capacity_ - 1); }

  void swap(Queue& other) noexcept {
    std::swap(ring_, other.ring_);
    std::swap(first_, other.first_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  // The items that had wrapped round move to the new half.
  [[gnu::noinline]] void grow() {
    const std::uint32_t larger = std::max(1U, capacity_ * 2);
    ring_ = static_cast<T*>(memory::grow(ring_, capacity_ * sizeof(T), larger * sizeof(T)));
    std::memcpy(static_cast<void*>(ring_ + capacity_), static_cast<void*>(ring_),
                first_ * sizeof(T));
    capacity_ = larger;
  }

  T* ring_ = nullptr;
  std::uint32_t first_ = 0;
  std::uint32_t size_ = 0;
  std::uint32_t capacity_ = 0;
};

}  // namespace tenet
