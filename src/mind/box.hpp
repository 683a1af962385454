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

 private:
  struct Destroy {
    void operator()(T* value) const {
      memory::heap.used -= static_cast<std::int64_t>(sizeof(T));
      delete value;
    }
  };

  template <class... Args>
  static std::unique_ptr<T, Destroy> create(Args&&... args) {
    std::unique_ptr<T, Destroy> value(new T(std::forward<Args>(args)...));
    memory::heap.used += static_cast<std::int64_t>(sizeof(T));
    return value;
  }

  std::unique_ptr<T, Destroy> value_;
};

}  // namespace tenet
