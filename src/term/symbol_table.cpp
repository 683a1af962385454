// The one table of symbols, shared by every world in the process.
#include "term/symbol_table.hpp"

#include <algorithm>
#include <atomic>
#include <boost/unordered/unordered_flat_set.hpp>
#include <mutex>

#include "term/hash.hpp"
#include "term/memory.hpp"

namespace tenet {
namespace {

constexpr std::size_t counted_header_bytes = sizeof(Symbol) + sizeof(std::uint64_t);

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
  const Lookup lookup{key, hash_key(key)};
  const std::scoped_lock lock(table().mutex);
  const auto found = table().symbols.find(lookup);
  const bool is_new = found == table().symbols.end();
  Symbol* symbol = is_new ? *table().symbols.insert(create(lookup)).first : *found;

  const std::atomic_ref references(symbol->references);
  const bool counted = references.load(std::memory_order_relaxed) != 0;
  if (counted && !is_new) references.fetch_sub(1, std::memory_order_relaxed);
  return Term::adopt(counted ? Term::Tag::CountedSymbol : Term::Tag::PermanentSymbol, symbol,
                     key.space ? Term::Qualified : 0);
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
