#pragma once

#include <memory>

#include "term/memory.hpp"

namespace tenet {

// An optional value on the heap, counted towards the memory limit. Copying the box copies the
// value.
template <class T>
class Box {
 public:
  Box() = default;
  Box(const Box& other) : value_(other ? create(*other) : nullptr) {}
  Box(Box&&) noexcept = default;
  Box& operator=(Box other) noexcept {
    value_ = std::move(other.value_);
    return *this;
  }
  ~Box() = default;

  template <class... Args>
  static Box make(Args&&... args) {
    Box box;
    box.value_ = create(std::forward<Args>(args)...);
    return box;
  }

  explicit operator bool() const { return value_ != nullptr; }
  T& operator*() const { return *value_; }
  T* operator->() const { return value_.get(); }
  void prefetch() const {
    for (std::size_t offset = 0; offset < sizeof(T); offset += 64)
      __builtin_prefetch(reinterpret_cast<const std::byte*>(value_.get()) + offset);
  }

 private:
  struct Free {
    void operator()(void* block) const { memory::deallocate(block, sizeof(T)); }
  };
  struct Destroy {
    void operator()(T* value) const {
      value->~T();
      Free()(value);
    }
  };

  template <class... Args>
  static std::unique_ptr<T, Destroy> create(Args&&... args) {
    // Bookkeeping must not be cut short; the limit waits for the next term or the next slice.
    const memory::Ceiling lifted(memory::unlimited);
    std::unique_ptr<void, Free> block(memory::allocate(sizeof(T)));
    new (block.get()) T(std::forward<Args>(args)...);
    return std::unique_ptr<T, Destroy>(static_cast<T*>(block.release()));
  }

  std::unique_ptr<T, Destroy> value_;
};

}  // namespace tenet
