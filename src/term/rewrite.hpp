// The one way to derive a term from another: bottom up, with no native recursion, sharing every
// part that does not change.
#pragma once

#include <bit>

#include "term/code.hpp"
#include "term/error.hpp"
#include "term/literal.hpp"
#include "term/stack.hpp"

namespace tenet {

// What a part of a term is inside of.
enum class Quoting : std::uint8_t {
  None,
  Code,        // A trigger or a body. What cannot be evaluated yet is no error.
  Definition,  // A plan or a rule. Its functions are called each time that it runs, and not now.
};

inline Quoting quoting_of(const Term& term) {
  if (term.is(Role::Plan) || term.is(Role::Rule)) return Quoting::Definition;
  return is_code(term) ? Quoting::Code : Quoting::None;
}

// A policy overrides what it needs of this.
struct RewritePolicy {
  // Whether the term or any of its parts may change.
  static bool affects(const Term& term) { return term.is_open(); }
  // The term to read in place of this one; a variable's value, say.
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): never given a temporary.
  static const Term& follow(const Term& term) { return term; }
  // What an affected term without parts becomes.
  static Term replace(const Term& leaf) { return leaf; }
  // What a structure becomes, given its rewritten parts.
  static Term finish(Term structure, Quoting /*quoting*/) { return structure; }
};

// Moves from `parts`.
inline Term with_parts(const Term& original, std::span<Term> parts) {
  const auto old_parts = original.parts();
  if (std::ranges::equal(parts, old_parts, &Term::identical)) return original;
  if (original.is_cons()) return Term::cons(std::move(parts[0]), std::move(parts[1]));
  Term annotations = std::move(parts.back());
  if (!annotations.identical(old_parts.back())) annotations = annotation_set(annotations);
  return Term::structure(original.functor(), parts.first(parts.size() - 1), std::move(annotations));
}

template <class Policy>
Term rewrite(const Term& root, Policy policy) {
  struct Visit {
    const Term* term;
    std::uint32_t next_part;
    Quoting quoting;
  };
  Stack<Visit, 8> path;
  Stack<Term, 24> done;
  const auto enter = [&](const Term& reference, Quoting quoting) {
    const Term& term = policy.follow(reference);
    if (!policy.affects(term) || !term.has_parts()) {
      done.push(policy.affects(term) ? policy.replace(term) : term);
      return;
    }
    // A path into a cyclic term repeats, so it meets the term at its last power of two again.
    if (!path.empty() && path[std::bit_floor(path.size()) - 1].term->identical(term))
      throw StepError("cyclic_term", "a term contains itself");
    path.push({&term, 0, std::max(quoting, quoting_of(term))});
  };

  enter(root, Quoting::None);
  while (!path.empty()) {
    Visit& visit = path.back();
    const auto parts = visit.term->parts();
    if (visit.next_part < parts.size()) {
      enter(parts[visit.next_part++], visit.quoting);
      continue;
    }
    Term result = with_parts(*visit.term, done.top(parts.size()));
    if (result.is_structure()) result = policy.finish(std::move(result), visit.quoting);
    path.drop();
    done.truncate(done.size() - parts.size());
    done.push(std::move(result));
  }
  return done.pop();
}

// Replaces each variable by `replacement(index)`, evaluating nothing.
template <class Replacement>
Term map_variables(const Term& term, Replacement replacement) {
  struct Policy : RewritePolicy {
    Term replace(const Term& variable) { return (*replacement)(variable.index()); }
    Replacement* replacement;
  };
  return term.is_open() ? rewrite(term, Policy{{}, &replacement}) : term;
}

}  // namespace tenet
