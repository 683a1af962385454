#pragma once

#include <algorithm>

#include "mind/duties.hpp"

namespace tenet {

// The intentions that wait for an answer or an action, by the serial number of their wait.
class Replies {
 public:
  // Serial numbers only rise, which keeps the list sorted.
  void expect(std::uint64_t serial, Handle handle) { expected_.push({serial, handle}); }

  Handle who_expects(std::uint64_t serial) {
    const Expected* found = find(serial);
    return found != nullptr ? found->handle : no_handle;
  }

  void forget(std::uint64_t serial) {
    find(serial)->handle = no_handle;
    if (++forgotten_ * 2 < expected_.size()) return;
    const auto gone = std::ranges::remove(expected_, no_handle, &Expected::handle);
    expected_.forget(gone.size());
    forgotten_ = 0;
  }

 private:
  struct Expected {
    std::uint64_t serial;
    Handle handle;
  };

  Expected* find(std::uint64_t serial) {
    Expected* found = std::ranges::lower_bound(expected_, serial, {}, &Expected::serial);
    return found != expected_.end() && found->serial == serial ? found : nullptr;
  }

  Stack<Expected> expected_;
  std::uint32_t forgotten_ = 0;
};

}  // namespace tenet
