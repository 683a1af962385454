// The one table of symbols, shared by every world in the process.
#include "term/symbol_table.hpp"

#include <algorithm>
#include <atomic>
#include <boost/unordered/unordered_flat_set.hpp>
#include <charconv>
#include <mutex>

#include "term/atom_series.hpp"
#include "term/hash.hpp"
#include "term/memory.hpp"

namespace tenet {
namespace {

constexpr std::size_t counted_header_bytes = sizeof(Symbol) + sizeof(std::uint64_t);
constexpr std::size_t min_series_size = 4096;
// Each new symbol is looked for in all of them.
constexpr std::size_t max_series = 32;

struct Lookup {
  const SymbolKey& key;
  std::uint32_t hash;
};

struct Hash {
  using is_transparent = void;
  std::size_t operator()(const Symbol* symbol) const { return symbol->hash; }
  std::size_t operator()(const Lookup& lookup) const { return lookup.hash; }
};

struct Equal {
  using is_transparent = void;
  bool operator()(const Symbol* a, const Symbol* b) const { return a == b; }
  bool operator()(const Lookup& lookup, const Symbol* symbol) const {
    const SymbolKey& key = lookup.key;
    return key.name == symbol->name && key.arity == symbol->arity && key.role == symbol->role &&
           key.variant == symbol->variant && key.negated == symbol->negated &&
           key.space.identical(symbol->space);
  }
};

struct Table {
  std::mutex mutex;
  boost::unordered_flat_set<Symbol*, Hash, Equal> symbols{1024};
  std::vector<const AtomSeries*> series;  // For names that `symbols` lacks.
};

// Never destroyed, since terms in static storage may outlive any order of destruction.
Table& table() {
  static auto* const instance = new Table;
  return *instance;
}

// From content alone, so that no behaviour can depend on an address.
std::uint32_t hash_key(const SymbolKey& key) {
  const std::uint64_t shape = key.arity * 2 + (key.negated ? 1 : 0);
  const std::uint64_t space = key.space ? key.space.object()->hash : 0;
  return fold_hash(mix_hash(hash_text(key.name), shape << 32 | space));
}

// Permanent symbols that were asked for lately. A host names the same few again and again, and
// these are found without the lock.
std::atomic<const Symbol*>& recent_for(const SymbolKey& key) {
  static constinit std::array<std::atomic<const Symbol*>, 256> recent{};
  const std::string_view name = key.name;
  const std::size_t letters = name.empty() ? 0 : name.front() * 31U + name.back() * 7U;
  return recent[(letters + name.size() + std::size_t{key.arity} * 64) % recent.size()];
}

Symbol* create(const Lookup& lookup) {
  const SymbolKey& key = lookup.key;
  const std::size_t header = PermanentSymbols::are_wanted() ? sizeof(Symbol) : counted_header_bytes;
  auto* symbol = new (memory::allocate(header + key.name.size())) Symbol;
  char* text = reinterpret_cast<char*>(symbol) + header;
  std::ranges::copy(key.name, text);
  symbol->references = PermanentSymbols::are_wanted() ? 0 : -1;
  symbol->hash = lookup.hash;
  symbol->name = {text, key.name.size()};
  symbol->space = key.space;
  symbol->arity = key.arity;
  symbol->role = key.role;
  symbol->variant = key.variant;
  symbol->negated = key.negated;
  return symbol;
}

}  // namespace

Term intern(const SymbolKey& key) {
  const unsigned flags = key.space ? Term::Qualified : 0;
  std::atomic<const Symbol*>& recent = recent_for(key);
  if (const Symbol* known = recent.load(std::memory_order_acquire);
      known != nullptr && Equal()({key, 0}, known))
    return Term::adopt(Term::Tag::PermanentSymbol, known, flags);

  const Lookup lookup{key, hash_key(key)};
  const std::scoped_lock lock(table().mutex);
  const auto found = table().symbols.find(lookup);
  const bool is_new = found == table().symbols.end();
  if (is_new)
    for (const AtomSeries* series : table().series)
      if (const auto position = series->position_of(key)) return series->atom_in(*position);
  Symbol* symbol = is_new ? *table().symbols.insert(create(lookup)).first : *found;

  const std::atomic_ref references(symbol->references);
  const bool counted = references.load(std::memory_order_relaxed) != 0;
  if (counted && !is_new) references.fetch_sub(1, std::memory_order_relaxed);
  if (!counted && !is_new) recent.store(symbol, std::memory_order_release);
  return Term::adopt(counted ? Term::Tag::CountedSymbol : Term::Tag::PermanentSymbol, symbol,
                     flags);
}

AtomSeries::AtomSeries(std::string_view stem, std::uint32_t count)
    : stem_(stem),
      stride_((sizeof(Symbol) + stem.size() + std::to_string(count).size() + 7) / 8 * 8),
      symbols_(static_cast<std::byte*>(memory::allocate(stride_ * count))),
      was_known_(count) {
  for (std::uint32_t position = 0; position < count; ++position) {
    std::byte* const block = symbols_ + position * stride_;
    char* const text = reinterpret_cast<char*>(block + sizeof(Symbol));
    char* const digits = std::ranges::copy(stem, text).out;
    auto* const symbol = new (block) Symbol;
    symbol->references = 0;
    symbol->name = {text, std::to_chars(digits, text + stride_ - sizeof(Symbol), position + 1).ptr};
  }
  // Apart, since reading words that were just written as bytes stalls the processor.
  for (std::uint32_t position = 0; position < count; ++position)
    atom_in(position).object()->hash = hash_key({.name = atom_in(position).name()});
  for (const Symbol* known : table().symbols)
    if (const auto position = position_of(SymbolKey::of(*known))) was_known_[*position] = true;
}

const AtomSeries* AtomSeries::of(std::string_view stem, std::uint32_t count) {
  const std::scoped_lock lock(table().mutex);
  for (const AtomSeries* other : table().series) {
    if (other->stem_ == stem && other->was_known_.size() >= count) return other;
    if (other->stem_.starts_with(stem) || stem.starts_with(other->stem_)) return nullptr;
  }
  if (count < std::max(min_series_size, table().symbols.size()) ||
      table().series.size() == max_series)
    return nullptr;
  return table().series.emplace_back(new AtomSeries(stem, count));
}

Term AtomSeries::operator[](std::uint32_t position) const {
  return was_known_[position] ? Term::atom(atom_in(position).name()) : atom_in(position);
}

std::optional<std::uint32_t> AtomSeries::position_of(const SymbolKey& key) const {
  if (!key.name.starts_with(stem_)) return std::nullopt;
  std::uint32_t number = 0;
  std::from_chars(key.name.data() + stem_.size(), key.name.data() + key.name.size(), number);
  if (number == 0 || number > was_known_.size() ||
      !Equal()({key, 0}, &atom_in(number - 1).symbol()))
    return std::nullopt;
  return number - 1;
}

void expect_symbols(std::size_t count) {
  const std::scoped_lock lock(table().mutex);
  if (count > table().symbols.size()) table().symbols.reserve(table().symbols.size() + count);
}

void release_symbol(Symbol* symbol) {
  const std::atomic_ref references(symbol->references);
  for (std::int32_t count = references.load(); count < -1;)
    if (references.compare_exchange_weak(count, count + 1)) return;
  {
    // The last reference goes under the lock, or `intern` could hand the symbol out meanwhile.
    const std::scoped_lock lock(table().mutex);
    if (references.fetch_add(1) != -1) return;
    table().symbols.erase(symbol);
  }
  const std::size_t bytes = counted_header_bytes + symbol->name.size();
  symbol->~Symbol();
  memory::deallocate(symbol, bytes);
}

}  // namespace tenet
