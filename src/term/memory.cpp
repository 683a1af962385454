#include "term/memory.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "term/error.hpp"

namespace tenet::memory {
namespace {

constexpr std::size_t chunk_bytes = 4096;

void* or_throw(void* block) {
  if (block == nullptr) throw_limit_reached();
  return block;
}

// Large tables are read at random, and with small pages most of that time goes on finding the page.
void* with_huge_pages(void* block, std::size_t bytes) {
  constexpr std::size_t huge_page = 2 << 20;
  void* start = block;
  if (std::align(huge_page, huge_page, start, bytes) != nullptr)
    madvise(start, bytes - bytes % huge_page, MADV_HUGEPAGE);
  return block;
}

// Chunks are never returned to the system, so a block may be freed on any thread.
void refill(std::size_t size_class) {
  const std::size_t stride = std::max<std::size_t>(size_class, 1) * 8;
  auto* chunk = static_cast<std::byte*>(or_throw(std::malloc(chunk_bytes)));
  for (std::size_t i = chunk_bytes / stride; i-- > 0;)
    heap.free[size_class] = new (chunk + i * stride) FreeBlock{heap.free[size_class]};
}

}  // namespace

void throw_limit_reached() {
  throw StepError("memory_limit", "the agent has reached its memory limit");
}

void check_ceiling(std::size_t more_bytes) {
  if (heap.used + static_cast<std::int64_t>(more_bytes) > heap.ceiling) throw_limit_reached();
}

void* allocate_unpooled(std::size_t bytes) {
  check_ceiling(bytes);
  if (bytes <= max_pooled_bytes) {
    refill((bytes + 7) / 8);
    return allocate(bytes);
  }
  void* block = with_huge_pages(or_throw(std::malloc(bytes)), bytes);
  heap.used += static_cast<std::int64_t>(bytes);
  return block;
}

void free_unpooled(void* block) { std::free(block); }

void* grow(void* block, std::size_t old_bytes, std::size_t new_bytes) {
  if (old_bytes > max_pooled_bytes) {
    check_ceiling(new_bytes - old_bytes);
    void* larger = or_throw(std::realloc(block, new_bytes));
    heap.used += static_cast<std::int64_t>(new_bytes - old_bytes);
    return larger;
  }
  void* larger = allocate(new_bytes);
  if (block != nullptr) {
    std::memcpy(larger, block, old_bytes);
    deallocate(block, old_bytes);
  }
  return larger;
}

}  // namespace tenet::memory
