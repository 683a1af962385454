// Ordered lists of numbered rows, with constant-time insertion at either end and removal anywhere.
#pragma once

#include <cstdint>
#include <utility>

#include "term/stack.hpp"

namespace tenet {

using Row = std::uint32_t;
inline constexpr Row no_row = ~Row{0};

// The links of any number of lists. A list is known by its first row; each row is in one at most.
class Links {
 public:
  Row next(Row row) const { return links_[row].next; }
  // The row before; before the first comes the last.
  Row previous(Row row) const { return links_[row].previous; }

  void reserve(Row rows) {
    while (links_.size() < rows) links_.push({});
  }
  void insert(Row& first, Row row, bool at_end) {
    if (row >= links_.size()) reserve(row + 1);
    if (first == no_row) {
      links_[row] = {row, no_row};
      first = row;
      return;
    }
    const Row last = std::exchange(links_[first].previous, row);
    links_[row] = {last, at_end ? no_row : first};
    (at_end ? links_[last].next : first) = row;
  }

  void erase(Row& first, Row row) {
    const auto [before, after] = links_[row];
    links_[after == no_row ? first : after].previous = before;
    (row == first ? first : links_[before].next) = after;
  }

  void prefetch(Row row) const { __builtin_prefetch(links_.begin() + row); }
  std::size_t bytes() const { return links_.size() * sizeof(Link); }

 private:
  struct Link {
    Row previous;
    Row next;
  };
  Stack<Link> links_;
};

// One list for each 32-bit key. Keys are hashes, so callers check the rows that they get.
class Chains {
 public:
  [[gnu::always_inline]] Row first(std::uint32_t key) const {
    return buckets_.empty() ? no_row : buckets_[locate(key)].first;
  }
  const Links& links() const { return links_; }
  void prefetch(std::uint32_t key) const {
    __builtin_prefetch(buckets_.data() + (key & (buckets_.size() - 1)));
  }

  void reserve(Row rows) { links_.reserve(rows); }
  void insert(std::uint32_t key, Row row, bool at_end);
  void erase(std::uint32_t key, Row row);

  std::size_t bytes() const { return links_.bytes() + buckets_.size() * sizeof(Bucket); }

 private:
  struct Bucket {
    std::uint32_t key = 0;
    Row first = no_row;
  };

  // The bucket of `key`, or the empty one where it would go.
  [[gnu::always_inline]] std::size_t locate(std::uint32_t key) const {
    const std::size_t mask = buckets_.size() - 1;
    std::size_t i = key & mask;
    while (buckets_[i].first != no_row && buckets_[i].key != key) i = (i + 1) & mask;
    return i;
  }

  Links links_;
  Vector<Bucket> buckets_;
  std::uint32_t used_ = 0;
};

}  // namespace tenet
