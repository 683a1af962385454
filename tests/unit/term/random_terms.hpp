#pragma once

#include <random>

#include "term/code.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"

namespace tenet {

inline Term atom(std::string_view name) { return Term::atom(name); }

// Seeded terms over a small, awkward vocabulary, so that equal and nearly equal ones are common.
class RandomTerms {
 public:
  // Terms use the variables below `variables`.
  RandomTerms(std::uint32_t seed, std::uint32_t variables) : random_(seed), variables_(variables) {}

  std::uint32_t below(std::size_t bound) { return static_cast<std::uint32_t>(random_() % bound); }

  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

  Term number() {
    return Term::number(one_of({0.0, 1.0, -3.0, 0.1, -2.5e-7, 1e300, 5e-324, 0x1p63}));
  }

  std::string text() {
    std::string text;
    for (std::uint32_t n = below(5); n > 0; --n)
      text += one_of({"a", "n", "u{41}", "B", "\\", "\"", "'", "`", "\n", "\r", " ", ".", "é"});
    return text;
  }

  Term literal(int depth) {
    const std::string name =
        below(4) == 0 ? text()
                      : one_of({"p", "q", "self", "source", "if", "true", "this_ns", "'a b'"});
    SymbolKey key{.name = name, .arity = depth > 0 ? below(3) : 0, .negated = below(6) == 0};
    if (below(6) == 0) key.space = Term::atom(one_of({"ns", "#1own", "this_ns"}));
    ListBuilder args;
    for (std::uint32_t i = 0; i < key.arity; ++i) args.add(data(depth - 1));
    const Term annotations = depth > 0 && below(4) == 0 ? list(depth - 1) : Term::nil();
    return Term::structure(intern(key), args.items(), annotation_set(annotations));
  }

  Term list(int depth) {
    ListBuilder items;
    for (std::uint32_t n = below(3); n > 0; --n) items.add(data(depth));
    return items.finish();
  }

  Term data(int depth) {
    const std::uint32_t kind = below(7);
    if (kind == 0) return number();
    if (kind == 1) return Term::string(text());
    if (kind == 2 && variables_ > 0) return Term::variable(below(variables_));
    return kind == 3 && depth > 0 ? list(depth - 1) : literal(depth);
  }

 private:
  std::mt19937 random_;
  std::uint32_t variables_;
};

}  // namespace tenet
