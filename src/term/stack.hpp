#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <span>
#include <utility>

#include "term/memory.hpp"

namespace tenet {

// A vector for the VM's hot paths: pushing is inlined, and growth moves elements as bytes, so a
// deep recursion is never held twice. T must not point into itself.
template <class T>
class Stack {
 public:
  Stack() = default;
  Stack(const Stack& other) : Stack() {
    for (const T& item : other) push(item);
  }
  Stack(Stack&& other) noexcept { swap(other); }
  Stack& operator=(Stack other) noexcept {
    swap(other);
    return *this;
  }
  ~Stack() {
    clear();
    if (first_ != nullptr) memory::deallocate(static_cast<void*>(first_), bytes());
  }

  [[gnu::always_inline]] std::uint32_t size() const {
    return static_cast<std::uint32_t>(last_ - first_);
  }
  bool empty() const { return last_ == first_; }
  std::size_t bytes() const { return static_cast<std::size_t>(limit_ - first_) * item_bytes; }

  T* begin() { return first_; }
  T* end() { return last_; }
  const T* begin() const { return first_; }
  const T* end() const { return last_; }
  T& back() { return last_[-1]; }
  const T& back() const { return last_[-1]; }
  [[gnu::always_inline]] T& operator[](std::size_t index) {
    assert(index < size());
    return first_[index];
  }
  [[gnu::always_inline]] const T& operator[](std::size_t index) const {
    assert(index < size());
    return first_[index];
  }
  std::span<T> from(std::size_t index) { return {first_ + index, last_}; }
  std::span<const T> from(std::size_t index) const { return {first_ + index, last_}; }
  std::span<T> top(std::size_t count) { return {last_ - count, last_}; }

  // By value, because the item may live in this stack.
  [[gnu::always_inline]] T& push(T item) {
    if (last_ == limit_) [[unlikely]]
      grow();
    return *new (last_++) T(std::move(item));
  }
  // Default-initialised, so members without an initialiser are left unset.
  [[gnu::always_inline]] T& push_default() {
    if (last_ == limit_) [[unlikely]]
      grow();
    return *new (last_++) T;
  }
  [[gnu::always_inline]] T pop() {
    assert(!empty());
    T item = std::move(last_[-1]);
    (--last_)->~T();
    return item;
  }
  [[gnu::always_inline]] void drop() {
    assert(!empty());
    (--last_)->~T();
  }
  // Drops items that own nothing, without running their destructors.
  [[gnu::always_inline]] void forget(std::size_t count) { last_ -= count; }
  [[gnu::always_inline]] void truncate(std::size_t count) {
    assert(count <= size());
    T* const new_last = first_ + count;
    for (T* item = last_; item != new_last;) (--item)->~T();
    last_ = new_last;
  }
  void clear() { truncate(0); }

 private:
  static constexpr std::size_t item_bytes = sizeof(T);  // NOLINT(bugprone-sizeof-expression)

  void swap(Stack& other) noexcept {
    std::swap(first_, other.first_);
    std::swap(last_, other.last_);
    std::swap(limit_, other.limit_);
  }

  [[gnu::noinline]] void grow() {
    const std::size_t count = size();
    const std::size_t capacity = std::max({count + count / 2 + 1, 64 / item_bytes});
    first_ =
        static_cast<T*>(memory::grow(static_cast<void*>(first_), bytes(), capacity * item_bytes));
    last_ = first_ + count;
    limit_ = first_ + capacity;
  }

  T* first_ = nullptr;
  T* last_ = nullptr;
  T* limit_ = nullptr;
};

}  // namespace tenet
