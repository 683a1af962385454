#include "term/memory.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <mutex>
#include <utility>

#include "term/error.hpp"

namespace tenet::memory {
namespace {

constexpr std::size_t chunk_bytes = 4096;
constexpr std::size_t min_region_bytes = 64 << 10;
constexpr std::size_t max_region_bytes = 8 << 20;
constexpr std::size_t min_mapped_bytes = 512 << 10;
constexpr std::size_t huge_page = 2 << 20;

void* or_throw(void* block) {
  if (block == nullptr) throw_limit_reached();
  return block;
}

// A large stack is mapped by itself, so that it grows without a copy and goes back to the system
// when it is freed.
bool is_mapped(std::size_t bytes) { return max_pooled_bytes > 0 && bytes >= min_mapped_bytes; }

// Large tables are read at random, and with small pages most of that time goes on finding the page.
void* with_huge_pages(void* block, std::size_t bytes) {
  void* start = block;
  if (std::align(huge_page, huge_page, start, bytes) != nullptr)
    madvise(start, bytes - bytes % huge_page, MADV_HUGEPAGE);
  return block;
}

// A huge page can take milliseconds to get, which only a large program makes up for. The advice is
// for the whole mapping, or it would split and could no longer grow.
void* checked_mapping(void* block, std::size_t bytes, std::size_t in_use) {
  if (block == MAP_FAILED) throw_limit_reached();
  if (in_use >= 2 * huge_page) madvise(block, bytes, MADV_HUGEPAGE);
  return block;
}

void* map(std::size_t bytes, std::size_t in_use, int flags = 0) {
  return checked_mapping(
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0),
      bytes, in_use);
}

void* allocate_mapped(std::size_t bytes) {
  check_ceiling(bytes);
  void* const block = map(bytes, bytes);
  heap.used += static_cast<std::int64_t>(bytes);
  return block;
}

// What threads share. Its memory is never returned to the system, so a block may be freed on any
// thread.
struct Depot {
  std::mutex mutex;
  std::array<std::vector<FreeBlock*>, max_pooled_bytes / 8 + 1> given_up;
};

// Never destroyed, since terms in static storage may outlive any order of destruction.
Depot& depot() {
  static auto* const instance = new Depot;
  return *instance;
}

// Each thread has its own, since two that touch a new huge page at once both pay for clearing it.
struct Region {
  std::byte* next_chunk = nullptr;
  std::byte* end = nullptr;
  std::size_t bytes_so_far = 0;
};
constinit thread_local Region region;

// Small pages are far cheaper when asked for many at a time, so a region grows with the need.
void take_new_region() {
  const std::size_t so_far = region.bytes_so_far;
  const bool is_huge = so_far >= max_region_bytes;
  const std::size_t bytes =
      is_huge ? max_region_bytes : std::max(min_region_bytes, std::bit_floor(so_far / 8));
  auto* const start =
      static_cast<std::byte*>(is_huge ? map(bytes, so_far) : map(bytes, 0, MAP_POPULATE));
  region = {start, start + bytes, so_far + bytes};
}

std::byte* new_chunk() {
  if (region.next_chunk == region.end) take_new_region();
  return std::exchange(region.next_chunk, region.next_chunk + chunk_bytes);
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
  lock.unlock();
  std::byte* const chunk = new_chunk();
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
  const bool moves = old_bytes <= max_pooled_bytes || is_mapped(old_bytes) != is_mapped(new_bytes);
  if (!moves) {
    check_ceiling(new_bytes - old_bytes);
    void* const larger = is_mapped(new_bytes)
                             ? checked_mapping(mremap(block, old_bytes, new_bytes, MREMAP_MAYMOVE),
                                               new_bytes, new_bytes)
                             : or_throw(std::realloc(block, new_bytes));
    heap.used += static_cast<std::int64_t>(new_bytes - old_bytes);
    return larger;
  }
  void* const larger = is_mapped(new_bytes) ? allocate_mapped(new_bytes) : allocate(new_bytes);
  if (block != nullptr) {
    std::memcpy(larger, block, old_bytes);
    free_grown(block, old_bytes);
  }
  return larger;
}

void free_grown(void* block, std::size_t bytes) {
  if (!is_mapped(bytes)) return deallocate(block, bytes);
  heap.used -= static_cast<std::int64_t>(bytes);
  munmap(block, bytes);
}

}  // namespace tenet::memory
