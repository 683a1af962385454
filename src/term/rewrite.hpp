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
  // Changes a structure or list cell whose parts have been rewritten.
  static void finish(Term& /*compound*/, Quoting /*quoting*/) {}
};

// Moves from `parts`.
[[gnu::always_inline]] inline Term with_parts(const Term& original, Term* parts) {
  if (original.is_cons()) return Term::cons(std::move(parts[0]), std::move(parts[1]));
  Term& annotations = parts[original.arity()];
  if (!annotations.identical(original.annotations())) annotations = annotation_set(annotations);
  return Term::assemble(original.functor(), std::move(annotations),
                        [parts](std::size_t i) { return std::move(parts[i]); });
}

template <class Policy>
Term rewrite(const Term& root, Policy policy) {
  struct Visit {
    const Term* term;
    const Term* next_part;
    const Term* end;
    Quoting quoting;
    bool has_changed;
  };
  const auto visit_of = [](const Term& term, Quoting outer) {
    const std::span<const Term> parts = term.parts();
    const bool may_quote = term.is_structure() && term.symbol().role != Role::Plain;
    return Visit{&term, parts.data(), parts.data() + parts.size(),
                 may_quote ? std::max(outer, quoting_of(term)) : outer, false};
  };

  const Term& top = policy.follow(root);
  if (!policy.affects(top)) return top;
  if (!top.has_parts()) return policy.replace(top);
  Stack<Visit, 8> path;
  Stack<Term, 24> done;
  for (Visit visit = visit_of(top, Quoting::None);;) {
    if (visit.next_part != visit.end) {
      const Term& written = *visit.next_part++;
      const Term& part = policy.follow(written);
      if (!policy.affects(part)) {
        visit.has_changed |= !done.push(part).identical(written);
      } else if (!part.has_parts()) {
        visit.has_changed |= !done.push(policy.replace(part)).identical(written);
      } else {
        path.push(visit);
        // A path into a cyclic term repeats, so it meets the term at its last power of two again.
        if (path[std::bit_floor(path.size()) - 1].term->identical(part))
          throw StepError("cyclic_term", "a term contains itself");
        visit = visit_of(part, visit.quoting);
      }
      continue;
    }
    const std::size_t count = visit.term->parts().size();
    Term result = visit.has_changed ? with_parts(*visit.term, done.end() - count) : *visit.term;
    visit.has_changed ? done.forget(count) : done.truncate(done.size() - count);
    policy.finish(result, visit.quoting);
    if (path.empty()) return result;
    visit = path.pop();
    visit.has_changed |= !done.push(std::move(result)).identical(visit.next_part[-1]);
  }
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
