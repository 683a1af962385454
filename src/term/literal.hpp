// Literals' namespaces, signs and annotations. Annotations are a sorted list without repeats; in a
// pattern it may end in a variable.
#pragma once

#include "term/code.hpp"

namespace tenet {

// `list` sorted and without repeats.
Term annotation_set(const Term& list);
Term annotation_union(const Term& a, const Term& b);
Term annotation_difference(const Term& all, const Term& unwanted);
// The first annotation with this functor, or none.
Term find_annotation(const Term& annotations, const Term& functor);

// The X of `[source(X)]`, if that is all there is; or null.
[[gnu::always_inline]] inline const Term* sole_source(const Term& annotations) {
  if (!annotations.is_cons() || !annotations.tail().is_nil()) return nullptr;
  const Term& only = annotations.head();
  return only.is_structure() && only.has(words.source) && only.annotations().is_nil() ? &only[0]
                                                                                      : nullptr;
}

bool has_source(const Term& annotations);
// Adds `source(self)` unless there is a source already.
Term with_default_source(const Term& annotations);
Term without_sources(const Term& annotations);

// `functor(args)[annotations]`.
Term make_literal(const Term& functor, std::span<const Term> args, Term annotations);
Term with_annotations(const Term& literal, Term annotations);
// Adds to the annotations of a literal, a rule's head or a plan's label.
Term annotate(const Term& term, const Term& annotations);
// Replaces a literal's sources by `source(from)`, with the old ones nested in it. Lists are treated
// element by element, and other terms are returned as they are.
Term with_nested_source(const Term& term, const Term& from);
// Removes the sources of a literal, a rule's head or a plan's label, or of each of a list of them.
Term strip_sources(const Term& term);

// The atom `default` for the default namespace.
Term space_of(const Term& literal);
Term with_space(const Term& literal, const Term& space);
Term with_sign(const Term& literal, bool negated);

// `space::~core[annotations]`. Where that is not yet a literal, because `space` or `core` is a
// variable, the result is a structure of Role::Decorated, which unifies as the pattern it spells.
// Decorations on anything but a literal or a rule are dropped.
Term decorate(const Term& space, bool negated, const Term& core, const Term& annotations);

// `=..`: from `ns::p(1)[k]` to `[ns,p,[1],[k]]` and back. Plans give their four parts.
Term decompose(const Term& term);
Term compose(const Term& list);

}  // namespace tenet
