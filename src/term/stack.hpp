#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>

#include "term/memory.hpp"

namespace tenet {

// A vector for the VM's hot paths: pushing is inlined, and growth moves elements as bytes, so a
// deep recursion is never held twice. T must not point into itself.
//
// With `inline_items`, it is a scratch stack that allocates only past that many, and cannot move.
template <class T, std::size_t inline_items = 0>
class Stack {
 public:
  Stack() {
    if constexpr (inline_items > 0) {
      first_ = last_ = reinterpret_cast<T*>(&inline_);
      limit_ = first_ + inline_items;
    }
  }
  Stack(const Stack& other) : Stack() {
    for (const T& item : other) push(item);
  }
  Stack(Stack&& other) noexcept { swap(other); }
  Stack& operator=(Stack other) noexcept {
    swap(other);
    return *this;
  }
  [[gnu::always_inline]] ~Stack() {
    clear();
    if (is_on_heap()) memory::free_grown(static_cast<void*>(first_), bytes());
  }

  [[gnu::always_inline]] std::uint32_t size() const {
    return static_cast<std::uint32_t>(last_ - first_);
  }
  bool empty() const { return last_ == first_; }
  // For code that constructs and destroys items itself.
  const T* limit() const { return limit_; }
  void set_end(T* end) { last_ = end; }
  [[gnu::always_inline]] void make_room(std::size_t count) {
    while (static_cast<std::size_t>(limit_ - last_) < count) [[unlikely]]
      grow();
  }
  bool is_full() const { return last_ == limit_; }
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
    return push_within_capacity(std::move(item));
  }
  [[gnu::always_inline]] T& push_within_capacity(T&& item) {
    assert(!is_full());
    return *new (static_cast<void*>(last_++)) T(std::move(item));
  }
  // Makes room for `count` items at once, which the caller must construct.
  [[gnu::always_inline]] T* push_uninitialised(std::size_t count) {
    make_room(count);
    return std::exchange(last_, last_ + count);
  }
  [[gnu::always_inline]] T pop() {
    assert(!empty());
    T* const last = --last_;
    T item = std::move(*last);
    last->~T();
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
    for (T* item = std::exchange(last_, new_last); item != new_last;) (--item)->~T();
  }
  [[gnu::always_inline]] void clear() { truncate(0); }

 private:
  static constexpr std::size_t item_bytes = sizeof(T);  // NOLINT(bugprone-sizeof-expression)

  struct Nothing {};
  struct alignas(T) Storage {
    std::byte bytes[std::max<std::size_t>(inline_items, 1) * item_bytes];
  };

  bool is_on_heap() const {
    return static_cast<const void*>(first_) !=
           (inline_items > 0 ? static_cast<const void*>(&inline_) : nullptr);
  }

  void swap(Stack& other) noexcept {
    static_assert(inline_items == 0);
    std::swap(first_, other.first_);
    std::swap(last_, other.last_);
    std::swap(limit_, other.limit_);
  }

  [[gnu::noinline]] void grow() {
    const std::size_t count = size();
    const std::size_t capacity = std::max(bytes() / item_bytes * 3 / 2 + 1, 32 / item_bytes);
    void* const old = static_cast<void*>(first_);
    void* const larger = memory::grow(is_on_heap() ? old : nullptr, is_on_heap() ? bytes() : 0,
                                      capacity * item_bytes);
    if (inline_items > 0 && !is_on_heap()) std::memcpy(larger, old, bytes());
    first_ = static_cast<T*>(larger);
    last_ = first_ + count;
    limit_ = first_ + capacity;
  }

  T* first_ = nullptr;
  T* last_ = nullptr;
  T* limit_ = nullptr;
  [[no_unique_address]] std::conditional_t<inline_items == 0, Nothing, Storage> inline_;
};

}  // namespace tenet
