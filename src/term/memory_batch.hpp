#pragma once

#include <utility>

#include "term/memory.hpp"

namespace tenet::memory {

// For a loop that allocates or frees many blocks of one size, and uses the heap in no other way.
// The free list and the count stay in registers until it ends.
template <std::size_t bytes>
class Batch {
 public:
  Batch() = default;
  [[gnu::always_inline]] ~Batch() { settle(); }
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;

  [[gnu::always_inline]] void* allocate() {
    if (free_ == nullptr) [[unlikely]] {
      settle();
      void* const block = allocate_unpooled(bytes);
      free_ = first_free();
      return block;
    }
    used_ += bytes;
    return std::exchange(free_, free_->next);
  }

  [[gnu::always_inline]] void deallocate(void* block) {
    if (!is_pooled) return memory::deallocate(block, bytes);
    used_ -= bytes;
    free_ = new (block) FreeBlock{free_};
  }

 private:
  static constexpr bool is_pooled = bytes <= max_pooled_bytes;
  static constexpr std::size_t size_class = is_pooled ? (bytes + 7) / 8 : 0;

  static FreeBlock* first_free() { return is_pooled ? heap.free[size_class] : nullptr; }
  [[gnu::always_inline]] void settle() {
    if constexpr (is_pooled) heap.free[size_class] = free_;
    heap.used += std::exchange(used_, 0);
  }

  FreeBlock* free_ = first_free();
  std::int64_t used_ = 0;
};

}  // namespace tenet::memory
