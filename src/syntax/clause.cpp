#include "syntax/clause.hpp"

#include <algorithm>

#include "syntax/source_map.hpp"

namespace tenet {
namespace {

// Few parts of a clause are ever looked up, so sorting pays only for a long one.
constexpr std::size_t max_unsorted = 128;

using Key = std::pair<std::uint64_t, std::size_t>;

constexpr auto key_of = [](const SourceMap::Entry& entry) {
  return Key(entry.parent.bits(), entry.part);
};

}  // namespace

SourceMap::SourceMap(std::vector<Entry> entries) : entries_(std::move(entries)) {
  if (entries_.size() > max_unsorted) std::ranges::sort(entries_, {}, key_of);
}

const Range* SourceMap::find(const Term& parent, std::size_t part) const {
  const Key key(parent.bits(), part);
  const auto found = entries_.size() > max_unsorted
                         ? std::ranges::lower_bound(entries_, key, {}, key_of)
                         : std::ranges::find(entries_, key, key_of);
  return found != entries_.end() && key_of(*found) == key ? &found->range : nullptr;
}

Span Clause::span_of(const Term& parent, std::size_t part) const {
  const Range* range = map ? map->find(parent, part) : nullptr;
  return range != nullptr ? Span{span.file, range->begin, range->end} : span;
}

}  // namespace tenet
