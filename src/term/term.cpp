#include "term/term.hpp"

#include <algorithm>
#include <atomic>

#include "term/collection.hpp"
#include "term/error.hpp"
#include "term/stack.hpp"
#include "term/symbol_table.hpp"

namespace tenet {
namespace {

constexpr unsigned inherited_flags = Term::Open | Term::Mutable;

constexpr std::size_t bytes_for_fields(std::size_t count) {
  return sizeof(Object) + count * sizeof(Term);
}

}  // namespace

// Frees a term and whatever only it held, in constant space: a dead object waits in a list that is
// threaded through its own header.
class Reclaimer {
 public:
  void run(std::uint64_t bits) {
    while (true) {
      Term dead(bits);
      destroy(dead);
      dead.bits_ = Term::none_bits;
      if (waiting_ == Term::none_bits) return;
      bits = waiting_;
      waiting_ = *link(bits);
    }
  }

 private:
  static std::uint64_t* link(std::uint64_t bits) {
    return reinterpret_cast<std::uint64_t*>(bits & 0x0000'FFFF'FFFF'FFF8);
  }

  [[gnu::always_inline]] void drop(const Term& part) {
    if (!part.is_counted()) return;
    if (part.references() != 1) return part.release();
    new (link(part.bits_)) std::uint64_t(waiting_);
    waiting_ = part.bits_;
  }

  void destroy(const Term& dead) {
    if (dead.is_cons()) {
      drop(dead.head());
      drop(dead.tail());
      memory::deallocate(dead.object(), bytes_for_fields(2));
    } else if (dead.is_structure()) {
      const std::span fields(dead.fields(), dead.arity() + 2);
      for (const Term& field : fields) drop(field);
      memory::deallocate(dead.object(), bytes_for_fields(fields.size()));
    } else if (dead.is_string()) {
      memory::deallocate(dead.object(), heap_bytes(dead));
    } else {
      destroy(dead.collection());
    }
  }

  [[gnu::noinline]] void destroy(Collection& collection) {
    collection.drain([this](Term& member) {
      drop(member);
      member.bits_ = Term::none_bits;
    });
    collection.~Collection();
    memory::deallocate(&collection, sizeof(Collection));
  }

  std::uint64_t waiting_ = Term::none_bits;
};

void Term::retain_shared(Object* object) {
  std::atomic_ref(object->references).fetch_sub(1, std::memory_order_relaxed);
}

void Term::release_slowly(std::uint64_t bits) {
  if (bits >> 48 != static_cast<unsigned>(Tag::CountedSymbol)) return Reclaimer().run(bits);
  release_symbol(reinterpret_cast<Symbol*>(bits & 0x0000'FFFF'FFFF'FFF8));
}

Term Term::string(std::string_view text) {
  if (text.size() > max_text_bytes) throw StepError("memory_limit", "a string is over 256 MB long");
  auto* string = new (memory::allocate(sizeof(StringObject) + text.size())) StringObject;
  string->size = static_cast<std::uint32_t>(text.size());
  std::ranges::copy(text, reinterpret_cast<char*>(string + 1));
  return adopt(Tag::String, string, 0);
}

Term Term::atom(std::string_view name) { return intern({.name = name}); }

Term Term::cons(Term head, Term tail) {
  const unsigned flags = (head.flags() | tail.flags()) & inherited_flags;
  auto* object = new (memory::allocate(bytes_for_fields(2))) Object;
  auto* fields = reinterpret_cast<Term*>(object + 1);
  new (fields) Term(std::move(head));
  new (fields + 1) Term(std::move(tail));
  return adopt(Tag::Cons, object, flags);
}

Term Term::structure(Term functor, std::span<Term> args, Term annotations) {
  assert(functor.is_symbol() && functor.arity() == args.size());
  const bool deferred = functor.symbol().role >= Role::Arithmetic;
  if (args.empty() && annotations.is_nil() && !deferred) return functor;

  auto* object = new (memory::allocate(bytes_for_fields(args.size() + 2))) Object;
  auto* field = reinterpret_cast<Term*>(object + 1);
  unsigned flags = annotations.flags() | (deferred ? Open : 0);
  const unsigned own_flags = functor.flags();
  new (field++) Term(std::move(functor));
  for (Term& arg : args) {
    flags |= arg.flags();
    new (field++) Term(std::move(arg));
  }
  new (field) Term(std::move(annotations));
  return adopt(Tag::Structure, object, (flags & inherited_flags) | own_flags);
}

Term Term::structure(Term functor, std::initializer_list<Term> args) {
  Stack<Term, 8> copies;
  for (const Term& arg : args) copies.push(arg);
  return structure(std::move(functor), copies.from(0));
}

Term Term::structure(std::string_view name, std::initializer_list<Term> args) {
  return structure(intern({.name = name, .arity = static_cast<std::uint32_t>(args.size())}), args);
}

Term Term::immortal() const {
  // Leak checkers cannot follow a tagged pointer, so leave them plain ones.
  struct Root {
    const Object* object;
    const Root* next;
  };
  static std::atomic<const Root*> roots;

  Stack<const Term*> pending;
  pending.push(this);
  while (!pending.empty()) {
    const Term& term = *pending.pop();
    if (!term.is_counted() || term.is_symbol()) continue;
    term.object()->references = 0;
    auto* root = new Root{term.object(), nullptr};
    root->next = roots.exchange(root);
    if (!term.has_parts()) continue;
    for (const Term& part : term.parts()) pending.push(&part);
  }
  return *this;
}

std::size_t heap_bytes(const Term& term) {
  if (term.is_cons()) return bytes_for_fields(2);
  if (term.is_structure()) return bytes_for_fields(term.arity() + 2);
  if (term.is_string()) return sizeof(StringObject) + term.text().size();
  if (term.is_collection()) return term.collection().bytes();
  return term.is_counted() ? sizeof(Symbol) + term.name().size() : 0;
}

}  // namespace tenet
