#pragma once

#include <memory>

namespace tenet {

// An optional value on the heap. Copying the box copies the value.
template <class T>
class Box {
 public:
  Box() = default;
  Box(const Box& other) : value_(other ? std::make_unique<T>(*other) : nullptr) {}
  Box(Box&&) noexcept = default;
  Box& operator=(Box other) noexcept {
    value_ = std::move(other.value_);
    return *this;
  }
  ~Box() = default;

  template <class... Args>
  static Box make(Args&&... args) {
    Box box;
    box.value_ = std::make_unique<T>(std::forward<Args>(args)...);
    return box;
  }

  explicit operator bool() const { return value_ != nullptr; }
  T& operator*() const { return *value_; }
  T* operator->() const { return value_.get(); }

 private:
  std::unique_ptr<T> value_;
};

}  // namespace tenet
