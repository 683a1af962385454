// The allocator behind terms and every container that a program can grow.
//
// It exists to count: the bytes in use on a thread are what an agent's memory limit is checked
// against. Small blocks are recycled through per-thread free lists, since most terms live for a few
// instructions.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

namespace tenet::memory {

#if defined(__SANITIZE_ADDRESS__) || defined(TENET_SANITIZE)
inline constexpr std::size_t max_pooled_bytes =
    0;  // Recycling would hide faults from the sanitizer.
#else
inline constexpr std::size_t max_pooled_bytes = 512;
#endif

struct FreeBlock {
  FreeBlock* next;
};

struct ThreadHeap {
  std::array<FreeBlock*, max_pooled_bytes / 8 + 1> free{};
  std::int64_t used = 0;
  std::int64_t ceiling = std::numeric_limits<std::int64_t>::max();
  // For terms; see sharing.hpp.
  std::int32_t first_reference = 1;
  bool has_company = false;
};

inline constinit thread_local ThreadHeap heap;

void* allocate_unpooled(std::size_t bytes);
void free_unpooled(void* block);

// Null unless a free block is at hand.
[[gnu::always_inline]] inline void* try_allocate(std::size_t bytes) {
  if (bytes > max_pooled_bytes) return nullptr;
  FreeBlock*& list = heap.free[(bytes + 7) / 8];
  FreeBlock* const block = list;
  if (block == nullptr) [[unlikely]]
    return nullptr;
  list = block->next;
  heap.used += static_cast<std::int64_t>(bytes);
  return block;
}

// Throws `StepError` rather than take the heap past its ceiling.
[[gnu::always_inline]] inline void* allocate(std::size_t bytes) {
  void* const block = try_allocate(bytes);
  return block != nullptr ? block : allocate_unpooled(bytes);
}

[[gnu::always_inline]] inline void deallocate(void* block, std::size_t bytes) {
  heap.used -= static_cast<std::int64_t>(bytes);
  if (bytes <= max_pooled_bytes) {
    FreeBlock*& list = heap.free[(bytes + 7) / 8];
    list = new (block) FreeBlock{list};
  } else {
    free_unpooled(block);
  }
}

// Lets other threads have the blocks that this one has freed. Without it, a thread that frees what
// another allocates would hoard them.
void give_up_free_blocks();

// Moves a block's contents into a larger one. Large blocks grow in place where the system can.
void* grow(void* block, std::size_t old_bytes, std::size_t new_bytes);
// For every block that `grow` has returned.
void free_grown(void* block, std::size_t bytes);

[[noreturn]] void throw_limit_reached();
// Throws unless there is room for this much more, before it is taken from elsewhere.
void check_ceiling(std::size_t more_bytes);

inline constexpr std::int64_t unlimited = std::int64_t{1} << 62;

// While it lives, this thread's heap may grow by `headroom` bytes at most.
class Ceiling {
 public:
  explicit Ceiling(std::int64_t headroom) : outer_(heap.ceiling) {
    heap.ceiling = heap.used + headroom;
  }
  ~Ceiling() { heap.ceiling = outer_; }
  Ceiling(const Ceiling&) = delete;
  Ceiling& operator=(const Ceiling&) = delete;

 private:
  std::int64_t outer_;
};

template <class T>
struct Allocator {
  using value_type = T;

  Allocator() = default;
  template <class U>
  Allocator(const Allocator<U>& /*other*/) {}

  // NOLINTBEGIN(bugprone-sizeof-expression): T may well be a pointer.
  T* allocate(std::size_t count) { return static_cast<T*>(memory::allocate(count * sizeof(T))); }
  void deallocate(T* block, std::size_t count) {
    memory::deallocate(static_cast<void*>(block), count * sizeof(T));
  }
  // NOLINTEND(bugprone-sizeof-expression)
  friend bool operator==(Allocator, Allocator) { return true; }
};

}  // namespace tenet::memory

namespace tenet {

template <class T>
using Vector = std::vector<T, memory::Allocator<T>>;

}  // namespace tenet
