// The atoms `stem1`, `stem2` and so on, side by side in memory. An atom and its number give each
// other by arithmetic, where a hash table of a million would miss the cache for each.
#pragma once

#include <optional>
#include <string>

#include "term/term.hpp"

namespace tenet {

class AtomSeries {
 public:
  // One of at least `count` permanent atoms, which lasts until the process ends. Null if it would
  // not pay, or if its names could clash with those of another.
  static const AtomSeries* of(std::string_view stem, std::uint32_t count);

  // `stem1` is at 0.
  Term operator[](std::uint32_t position) const;
  // None also for a member that was made before the series.
  std::optional<std::uint32_t> position_of(const Term& atom) const {
    const std::uint64_t offset = atom.bits() - atom_in(0).bits();
    if (offset >= stride_ * was_known_.size()) return std::nullopt;
    return static_cast<std::uint32_t>(offset / stride_);
  }

 private:
  friend Term intern(const SymbolKey& key);

  // All of these are in symbol_table.cpp, and need the table locked.
  AtomSeries(std::string_view stem, std::uint32_t count);
  std::optional<std::uint32_t> position_of(const SymbolKey& key) const;

  Term atom_in(std::uint32_t position) const {
    return Term::adopt(Term::Tag::PermanentSymbol,
                       reinterpret_cast<const Symbol*>(symbols_ + position * stride_), 0);
  }

  std::string stem_;
  std::size_t stride_;
  std::byte* symbols_;
  std::vector<bool> was_known_;
};

}  // namespace tenet
