// Terms: the values of AgentSpeak, in eight bytes.
//
// A number is stored as its IEEE double. Everything else hides in the NaNs that arithmetic never
// produces:
//
//     1111 1111 1111 1ttt | 45 bits of address or index | qualified, mutable, open
//
// Terms are immutable and reference-counted, so copying one shares it. A variable is only an index
// into some `Bindings`; it follows that terms form no cycles, and that state holding terms can be
// copied as plain data. The three low bits answer the VM's commonest questions without a load.
#pragma once

#include <bit>
#include <cassert>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <utility>

#include "term/memory.hpp"

namespace tenet {

// The header of every counted value.
struct Object {
  // Positive: owned by one thread. Negative: shared between threads. Zero: never freed.
  std::int32_t references = memory::heap.first_reference;
  std::uint32_t hash = 0;  // Zero until first needed.
};

// What a symbol means to the language. Only the parser makes anything but `Plain`, so text from
// outside cannot turn into code.
enum class Role : std::uint8_t {
  Plain,
  InternalAction,
  Relation,
  Connective,
  // Quoted code; see code.hpp.
  Step,
  Trigger,
  Body,
  Scope,
  Plan,
  Rule,
  // These stand for another term, once their variables are bound.
  Arithmetic,
  Function,
  Decorated,
};

struct Symbol;
struct Collection;

class Term {
 public:
  enum class Tag : std::uint16_t {
    Immediate = 0xFFF8,
    Variable,
    PermanentSymbol,
    CountedSymbol,
    String,
    Cons,
    Structure,
    Collection,
  };
  enum Flag : std::uint8_t {
    Open = 1,       // Holds a variable or something still to evaluate, at any depth.
    Mutable = 2,    // Holds a set, map or queue, at any depth.
    Qualified = 4,  // Is a literal outside the default namespace.
  };

  // The absence of a term. No program can see it.
  constexpr Term() = default;
  [[gnu::always_inline]] Term(const Term& other) : bits_(other.bits_) { retain(); }
  [[gnu::always_inline]] Term(Term&& other) noexcept
      : bits_(std::exchange(other.bits_, none_bits)) {}
  [[gnu::always_inline]] Term& operator=(Term other) noexcept {
    std::swap(bits_, other.bits_);
    return *this;
  }
  [[gnu::always_inline]] ~Term() { release(); }

  static Term number(double value) { return Term(std::bit_cast<std::uint64_t>(value)); }
  // A copy that need not look whether to count. Needs `is_permanent()`.
  static Term immediate(const Term& term) { return Term(term.bits_); }
  // Takes over the reference of `term`, which must not be used or destroyed afterwards.
  static Term taken_from(Term& term) { return Term(term.bits_); }
  // A copy that calls no function, even for a shared term.
  [[gnu::always_inline]] static Term copy_in_line(const Term& term) {
    const std::uint64_t bits = term.bits_;
    if (const std::int32_t count = term.is_counted() ? term.references() : 0; count > 0) {
      term.object()->references = count + 1;
    } else if (count < 0) [[unlikely]] {
      __atomic_fetch_sub(&term.object()->references, 1, __ATOMIC_RELAXED);
    }
    return Term(bits);
  }
  static Term nil() { return Term(nil_bits); }
  static Term variable(std::uint32_t index) { return Term(variable_bits(index)); }
  // Constructs consecutive variables from `first` up to `end`, which must differ. Returns `end`.
  [[gnu::always_inline]] static Term* fill_with_variables(Term* first, Term* end,
                                                          std::uint32_t index) {
    for (std::uint64_t bits = variable_bits(index);; bits += variable_bits(1) - variable_bits(0)) {
      new (first) Term(bits);
      if (++first == end) return end;
    }
  }
  static Term string(std::string_view text);
  static Term atom(std::string_view name);
  static inline Term cons(Term head, Term tail);
  // Moves from `args`, whose length is the functor's arity. `annotations` is a sorted list.
  static Term structure(const Term& functor, std::span<Term> args, Term annotations = nil());
  static Term structure(const Term& functor, std::initializer_list<Term> args);
  // The same, with `argument(i)` giving each argument. That must not throw.
  template <class Argument>
  static Term assemble(const Term& functor, Term annotations, Argument argument);
  static Term structure(std::string_view name, std::initializer_list<Term> args);
  // The same in a block of `bytes_for_fields`: two for a list cell, and for a structure two more
  // than its arguments.
  static inline Term cons_in(void* block, Term&& head, Term&& tail);
  template <class Argument>
  static Term structure_in(void* block, Term&& functor, Term&& annotations, Argument argument);
  static constexpr std::size_t bytes_for_fields(std::size_t count) {
    return sizeof(Object) + count * sizeof(Term);
  }
  // Takes over one reference to `object`.
  static Term adopt(Tag tag, const Object* object, unsigned flags) {
    return Term(tag_bits(tag) | std::bit_cast<std::uintptr_t>(object) | flags);
  }

  explicit operator bool() const { return bits_ != none_bits; }
  bool is_number() const { return bits_ <= tag_bits(Tag::Immediate); }
  // A number or `[]`.
  bool is_immediate() const { return bits_ < tag_bits(Tag::Variable); }
  bool is_nil() const { return bits_ == nil_bits; }
  bool is_variable() const { return tag() == Tag::Variable; }
  bool is_string() const { return tag() == Tag::String; }
  bool is_cons() const { return tag() == Tag::Cons; }
  bool is_list() const { return is_nil() || is_cons(); }
  bool is_symbol() const { return tag() == Tag::PermanentSymbol || tag() == Tag::CountedSymbol; }
  bool is_structure() const { return tag() == Tag::Structure; }
  bool is_collection() const { return tag() == Tag::Collection; }
  bool is_counted() const { return bits_ >= tag_bits(Tag::CountedSymbol); }
  bool has_parts() const { return tag() == Tag::Cons || tag() == Tag::Structure; }
  // A symbol or a structure: anything with a functor, code included.
  bool has_functor() const { return is_symbol() || is_structure(); }
  bool is(Role role) const;
  // `p`, `~p(1)[a]` or `ns::p`: something that can be believed or wanted.
  bool is_literal() const { return is(Role::Plain); }
  // A literal with no arguments, annotations or negation.
  bool is_atom() const;
  // Arithmetic, a function call or a decorated variable.
  bool is_deferred() const;

  unsigned flags() const { return is_number() ? 0 : static_cast<unsigned>(bits_ & 7); }
  // Whole numbers have the bit clear, so testing it first spares most terms the second test.
  bool is_open() const { return __builtin_expect((bits_ & Open) != 0, 0) && !is_number(); }
  bool is_qualified() const { return (bits_ & Qualified) != 0 && !is_number(); }

  // Any variable may be bound to it as it is.
  bool fits_any_variable() const {
    return (bits_ & (Open | Qualified)) == 0 || (!is_qualified() && !is_deferred());
  }

  double number() const { return std::bit_cast<double>(bits_); }
  std::uint32_t index() const { return static_cast<std::uint32_t>(bits_ >> 3); }
  std::string_view text() const;
  const Term& head() const { return fields()[0]; }
  const Term& tail() const { return fields()[1]; }
  Collection& collection() const;

  // These need `has_functor()`. A symbol is its own functor.
  [[gnu::always_inline]] const Term& functor() const {
    return is_structure() ? fields()[0] : *this;
  }
  const Symbol& symbol() const;
  std::string_view name() const;
  std::uint32_t arity() const;
  std::span<const Term> args() const;
  const Term& operator[](std::size_t position) const {
    assert(is_structure() && position < arity());
    return fields()[position + 1];
  }
  const Term& annotations() const;

  // A list cell's head and tail, or a structure's arguments and then its annotations.
  std::span<const Term> parts() const;

  // The same value in the same place. Symbols are equal exactly when they are identical.
  bool identical(const Term& other) const { return bits_ == other.bits_; }
  [[gnu::always_inline]] bool has(const Term& wanted_functor) const {
    return functor().identical(wanted_functor);
  }
  std::uint64_t bits() const { return bits_; }
  Tag tag() const { return static_cast<Tag>(bits_ >> 48); }
  Object* object() const { return reinterpret_cast<Object*>(bits_ & 0x0000'FFFF'FFFF'FFF8); }

  // Whether copying it costs nothing, and it is never freed.
  bool is_permanent() const { return !is_counted() || references() == 0; }

 private:
  friend class Reclaimer;

  static constexpr std::uint64_t none_bits = 0xFFF8'0000'0000'0008;
  static constexpr std::uint64_t nil_bits = 0xFFF8'0000'0000'0010;
  static constexpr std::uint64_t tag_bits(Tag tag) { return static_cast<std::uint64_t>(tag) << 48; }
  static constexpr std::uint64_t variable_bits(std::uint32_t index) {
    return tag_bits(Tag::Variable) | std::uint64_t{index} << 3 | Open;
  }
  static void retain_shared(std::uint64_t bits);
  static void release_slowly(std::uint64_t bits);

  explicit constexpr Term(std::uint64_t bits) : bits_(bits) {}

  const Term* fields() const { return reinterpret_cast<const Term*>(object() + 1); }
  [[gnu::always_inline]] std::int32_t references() const {
    return __atomic_load_n(&object()->references, __ATOMIC_RELAXED);
  }

  [[gnu::always_inline]] void retain() const {
    if (!is_counted()) return;
    const std::int32_t count = references();
    if (count > 0) {
      object()->references = count + 1;
    } else if (count < 0) [[unlikely]] {
      retain_shared(bits_);
    }
  }
  [[gnu::always_inline]] void release() const {
    if (!is_counted()) return;
    const std::int32_t count = references();
    if (count > 1) {
      object()->references = count - 1;
    } else if (count != 0) {
      release_slowly(bits_);
    }
  }

  std::uint64_t bits_ = none_bits;
};

// An interned functor. Namespace, sign and arity are part of it, so that one comparison tells
// whether two literals belong to the same predicate. Its name follows it in memory, and if it is
// counted, a word for the `Reclaimer` comes between.
struct Symbol : Object {
  std::string_view name;
  Term space;  // An atom, or none for the default namespace.
  std::uint32_t arity = 0;
  Role role = Role::Plain;
  std::uint8_t variant = 0;  // Which operator, step or trigger this is, within its role.
  bool negated = false;
};

struct SymbolKey {
  std::string_view name;
  std::uint32_t arity = 0;
  Role role = Role::Plain;
  std::uint8_t variant = 0;
  bool negated = false;
  Term space{};

  static SymbolKey of(const Symbol& symbol) {
    return {symbol.name, symbol.arity, symbol.role, symbol.variant, symbol.negated, symbol.space};
  }
};

Term intern(const SymbolKey& key);
// Makes room for this many more at once.
void expect_symbols(std::size_t count);

// Symbols first interned on this thread while one of these lives are never freed, and cost nothing
// to copy; other terms are made shared. It is for source files, which many agents run. Names made
// by a running program are collected.
class PermanentSymbols {
 public:
  static bool are_wanted() { return memory::heap.first_reference < 0; }

  PermanentSymbols() : outer_(std::exchange(memory::heap.first_reference, -1)) {}
  ~PermanentSymbols() { memory::heap.first_reference = outer_; }
  PermanentSymbols(const PermanentSymbols&) = delete;
  PermanentSymbols& operator=(const PermanentSymbols&) = delete;

 private:
  std::int32_t outer_;
};

inline constexpr std::size_t max_text_bytes = std::size_t{1} << 28;

struct StringObject : Object {
  std::uint32_t size = 0;
};

inline const Term empty_list = Term::nil();

[[gnu::always_inline]] inline const Symbol& Term::symbol() const {
  assert(has_functor());
  return *static_cast<const Symbol*>(functor().object());
}
[[gnu::always_inline]] inline bool Term::is(Role role) const {
  return has_functor() && symbol().role == role;
}
inline bool Term::is_atom() const { return is_symbol() && is_literal() && !symbol().negated; }
[[gnu::always_inline]] inline bool Term::is_deferred() const {
  return (bits_ & Open) != 0 && is_structure() && symbol().role >= Role::Arithmetic;
}
inline std::string_view Term::name() const { return symbol().name; }
[[gnu::always_inline]] inline std::uint32_t Term::arity() const { return symbol().arity; }
[[gnu::always_inline]] inline std::span<const Term> Term::args() const {
  return is_structure() ? std::span(fields() + 1, arity()) : std::span<const Term>();
}
[[gnu::always_inline]] inline const Term& Term::annotations() const {
  return is_structure() ? fields()[arity() + 1] : empty_list;
}
[[gnu::always_inline]] inline std::span<const Term> Term::parts() const {
  return is_cons() ? std::span(fields(), 2) : std::span(fields() + 1, arity() + 1);
}
inline std::string_view Term::text() const {
  assert(is_string());
  const auto* string = static_cast<const StringObject*>(object());
  return {reinterpret_cast<const char*>(string + 1), string->size};
}

[[gnu::always_inline]] inline Term Term::cons_in(void* block, Term&& head, Term&& tail) {
  const unsigned flags = (head.flags() | tail.flags()) & (Open | Mutable);
  auto* object = new (block) Object;
  auto* fields = reinterpret_cast<Term*>(object + 1);
  new (fields) Term(std::move(head));
  new (fields + 1) Term(std::move(tail));
  return adopt(Tag::Cons, object, flags);
}

[[gnu::always_inline]] inline Term Term::cons(Term head, Term tail) {
  return cons_in(memory::allocate(bytes_for_fields(2)), std::move(head), std::move(tail));
}

template <class Argument>
[[gnu::always_inline]] inline Term Term::structure_in(void* block, Term&& functor,
                                                      Term&& annotations, Argument argument) {
  const auto& symbol = *static_cast<const Symbol*>(functor.object());
  const std::size_t arity = symbol.arity;
  auto* object = new (block) Object;
  auto* fields = reinterpret_cast<Term*>(object + 1);
  const unsigned own_flags =
      (functor.bits_ & Qualified) | (symbol.role >= Role::Arithmetic ? Open : 0);
  unsigned flags = annotations.flags();
  new (fields) Term(std::move(functor));
  new (fields + arity + 1) Term(std::move(annotations));
  for (std::size_t i = 0; i < arity; ++i)
    flags |= (new (fields + i + 1) Term(argument(i)))->flags();
  return adopt(Tag::Structure, object, (flags & (Open | Mutable)) | own_flags);
}

template <class Argument>
[[gnu::always_inline]] inline Term Term::assemble(const Term& functor, Term annotations,
                                                  Argument argument) {
  assert(functor.is_symbol());
  const auto& symbol = *static_cast<const Symbol*>(functor.object());
  if (symbol.arity == 0 && annotations.is_nil() && symbol.role < Role::Arithmetic) return functor;
  void* const block = memory::allocate(bytes_for_fields(symbol.arity + 2));
  return structure_in(block, Term(functor), std::move(annotations), argument);
}

// The bytes that `term` itself occupies on the heap, without its parts.
std::size_t heap_bytes(const Term& term);

}  // namespace tenet
