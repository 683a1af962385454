#include "term/term.hpp"

#include <algorithm>

#include "term/collection.hpp"
#include "term/error.hpp"

namespace tenet {

Term Term::string(std::string_view text) {
  if (text.size() > max_text_bytes) throw StepError("memory_limit", "a string is over 256 MB long");
  auto* string = new (memory::allocate(sizeof(StringObject) + text.size())) StringObject;
  string->size = static_cast<std::uint32_t>(text.size());
  std::ranges::copy(text, reinterpret_cast<char*>(string + 1));
  return adopt(Tag::String, string, 0);
}

Term Term::atom(std::string_view name) { return intern({.name = name}); }

Term Term::structure(const Term& functor, std::span<Term> args, Term annotations) {
  assert(functor.arity() == args.size());
  return assemble(functor, std::move(annotations),
                  [&](std::size_t i) { return std::move(args[i]); });
}

Term Term::structure(const Term& functor, std::initializer_list<Term> args) {
  assert(functor.arity() == args.size());
  return assemble(functor, nil(), [&](std::size_t i) { return args.begin()[i]; });
}

Term Term::structure(std::string_view name, std::initializer_list<Term> args) {
  return structure(intern({.name = name, .arity = static_cast<std::uint32_t>(args.size())}), args);
}

std::size_t heap_bytes(const Term& term) {
  if (term.is_cons()) return Term::bytes_for_fields(2);
  if (term.is_structure()) return Term::bytes_for_fields(term.arity() + 2);
  if (term.is_string()) return sizeof(StringObject) + term.text().size();
  if (term.is_collection()) return term.collection().bytes();
  return term.is_counted() ? sizeof(Symbol) + term.name().size() : 0;
}

}  // namespace tenet
