#include "syntax/clause.hpp"

#include <algorithm>

#include "syntax/source_map.hpp"

namespace tenet {
namespace {

using Key = std::pair<std::uint64_t, std::size_t>;

constexpr auto key_of = [](const SourceMap::Entry& entry) {
  return Key(entry.parent.bits(), entry.part);
};

}  // namespace

SourceMap::SourceMap(std::vector<Entry> entries) : entries_(std::move(entries)) {
  std::ranges::sort(entries_, {}, key_of);
}

const Range* SourceMap::find(const Term& parent, std::size_t part) const {
  const Key key(parent.bits(), part);
  const auto found = std::ranges::lower_bound(entries_, key, {}, key_of);
  return found != entries_.end() && key_of(*found) == key ? &found->range : nullptr;
}

Span Clause::span_of(const Term& parent, std::size_t part) const {
  const Range* range = map ? map->find(parent, part) : nullptr;
  return range != nullptr ? Span{span.file, range->begin, range->end} : span;
}

}  // namespace tenet
