// How declarations look as terms. The parser has checked their form, and nothing that needs a
// second declaration to tell.
//
//     keyword(Head, [parameter(Type, Mode, Pointer), ...], [Clause, ...])
//
// There is a parameter for each argument of the head, except in a `derive`, which has none. Its
// Type is as written, or `term`; its Mode is `in` or `out`; its Pointer is a string or `none`. The
// arguments of a `type`, `belief` or `action` are the variables 0, 1, ...
//
// A clause is its keyword, with what follows as the arguments, and only `chance` comes twice:
//
//     key A, B                 key(A, B)
//     key none                 key
//     refresh !g               refresh(!(g))
//     retry 3 after 5s         retry(3, 5000)
//     yields p(_) at "/data"   yields(p(_), "/data")
//     chance 0.1: fail & wet   chance(0.1, fail & wet)
//     choose_by look_ahead(9)  choose_by(look_ahead, 9)
//     when C for 5s            when(for(C, 5000))       `delay_functor`
//
// The head of a `reconsider` is its policy, with no parameters. A name that is none of the built-in
// policies stands for a rule, and gets the clause `when(name(_, _, _))`. `by !g` is `by(!(g))`.
// The head of a `conduct` is the agent's type, and it has nothing else.
//
// A `norm` is a `desire` with one more clause, `norm`. One that `forbids` always has a `when`.
#pragma once

#include <algorithm>
#include <array>

#include "term/list.hpp"

namespace tenet {

enum class DeclarationKind : std::uint8_t {
  Type,
  Belief,
  Derive,
  Desire,
  Action,
  Reconsider,
  Conduct,
  Norm,  // Only while it is parsed.
};

inline constexpr std::array<std::string_view, 8> declaration_keywords{
    "type", "belief", "derive", "desire", "action", "reconsider", "conduct", "norm"};

inline std::string_view keyword_of(DeclarationKind kind) {
  return declaration_keywords[static_cast<std::size_t>(kind)];
}

// `keyword` is one of `declaration_keywords`.
inline DeclarationKind declaration_kind(std::string_view keyword) {
  return static_cast<DeclarationKind>(std::ranges::find(declaration_keywords, keyword) -
                                      declaration_keywords.begin());
}

// Null if the declaration has no such clause.
inline const Term* find_clause(const Term& declaration, std::string_view keyword) {
  for (const Term& clause : elements(declaration[2]))
    if (clause.name() == keyword) return &clause;
  return nullptr;
}

// Among the effects of a `chance`: `fail`, or `fail(Kind)`.
inline bool is_failure(const Term& effect) {
  return effect.is_literal() && effect.name() == "fail" && effect.arity() <= 1;
}

// A connective that only the compiler of declarations meets.
inline const Term& delay_functor() {
  static const Term functor = [] {
    const PermanentSymbols permanent;
    return intern({" for ", 2, Role::Connective, 3});
  }();
  return functor;
}

}  // namespace tenet
