#include "term/memory.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <mutex>
#include <utility>

#include "term/error.hpp"

namespace tenet::memory {
namespace {

constexpr std::size_t chunk_bytes = 8192;
constexpr std::size_t huge_page = 2 << 20;

void* or_throw(void* block) {
  if (block == nullptr) throw_limit_reached();
  return block;
}

// Large tables are read at random, and with small pages most of that time goes on finding the page.
void* with_huge_pages(void* block, std::size_t bytes) {
  void* start = block;
  if (std::align(huge_page, huge_page, start, bytes) != nullptr)
    madvise(start, bytes - bytes % huge_page, MADV_HUGEPAGE);
  return block;
}

// What threads share. Its memory is never returned to the system, so a block may be freed on any
// thread.
struct Depot {
  std::mutex mutex;
  std::array<std::vector<FreeBlock*>, max_pooled_bytes / 8 + 1> given_up;
  std::vector<void*> regions;
  std::byte* next_chunk = nullptr;
  std::byte* end = nullptr;
};

// Never destroyed, since terms in static storage may outlive any order of destruction.
Depot& depot() {
  static auto* const instance = new Depot;
  return *instance;
}

// The first regions are small, so that a small program touches little memory.
std::byte* new_chunk(Depot& from) {
  if (from.next_chunk == from.end) {
    const bool is_small = from.regions.size() < 4;
    const std::size_t bytes = is_small ? huge_page / 8 : huge_page;
    void* const region = or_throw(std::aligned_alloc(is_small ? chunk_bytes : huge_page, bytes));
    from.next_chunk = static_cast<std::byte*>(from.regions.emplace_back(region));
    from.end = from.next_chunk + bytes;
    with_huge_pages(region, bytes);
  }
  return std::exchange(from.next_chunk, from.next_chunk + chunk_bytes);
}

FreeBlock* take_given_up(std::vector<FreeBlock*>& lists, std::size_t count) {
  FreeBlock* const first = lists.back();
  FreeBlock* last = first;
  while (--count > 0 && last->next != nullptr) last = last->next;
  lists.back() = std::exchange(last->next, nullptr);
  if (lists.back() == nullptr) lists.pop_back();
  return first;
}

void refill(std::size_t size_class) {
  const std::size_t stride = std::max<std::size_t>(size_class, 1) * 8;
  FreeBlock*& list = heap.free[size_class];
  std::unique_lock lock(depot().mutex);
  if (auto& lists = depot().given_up[size_class]; !lists.empty()) {
    list = take_given_up(lists, chunk_bytes / stride);
    return;
  }
  std::byte* const chunk = new_chunk(depot());
  lock.unlock();
  for (std::size_t i = chunk_bytes / stride; i-- > 0;)
    list = new (chunk + i * stride) FreeBlock{list};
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

void give_up_free_blocks() {
  const std::scoped_lock lock(depot().mutex);
  for (std::size_t size_class = 0; size_class < heap.free.size(); ++size_class)
    if (FreeBlock* list = std::exchange(heap.free[size_class], nullptr))
      depot().given_up[size_class].push_back(list);
}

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
