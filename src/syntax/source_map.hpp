#pragma once

#include <cstdint>
#include <vector>

#include "term/term.hpp"

namespace tenet {

// Bytes of a file that is known from the context.
struct Range {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

// Where the parts of one clause's terms were written. Terms carry no position, since equal symbols
// and numbers are one value; what has an identity is the structure or list cell that holds them.
class SourceMap {
 public:
  struct Entry {
    Term parent;  // Held, so that no other term can come to have its address.
    std::uint32_t part = 0;
    Range range;
  };

  explicit SourceMap(std::vector<Entry> entries);

  const Range* find(const Term& parent, std::size_t part) const;
  const std::vector<Entry>& entries() const { return entries_; }

 private:
  std::vector<Entry> entries_;
};

}  // namespace tenet
