#include "term/literal.hpp"

#include <array>

#include "term/code.hpp"
#include "term/error.hpp"
#include "term/list.hpp"
#include "term/order.hpp"
#include "term/print.hpp"

namespace tenet {
namespace {

bool is_set(const Term& list) {
  for (const Term* rest = &list; rest->is_cons() && rest->tail().is_cons(); rest = &rest->tail())
    if (compare(rest->head(), rest->tail().head()) >= 0) return false;
  return true;
}

bool is_source(const Term& annotation) { return annotation.has(words.source); }

template <class Keep>
Term filter(const Term& list, Keep keep) {
  ListBuilder kept;
  for (const Term& item : elements(list))
    if (keep(item)) kept.add(item);
  return kept.finish(list_end(list));
}

Term with_functor(const Term& literal, const SymbolKey& key) {
  return make_literal(intern(key), literal.args(), literal.annotations());
}

// Applies `change` to the literal that carries the annotations of `term`.
template <class Change>
Term change_annotated(const Term& term, Change change) {
  if (term.is_literal()) return change(term);
  const bool has_carrier = term.has(words.rule) || term.has(words.plan);
  if (!has_carrier || !term[0].is_literal()) return term;
  Stack<Term> parts;
  for (const Term& part : term.args()) parts.push(part);
  parts[0] = change(term[0]);
  return Term::structure(term.functor(), parts.from(0));
}

// Lists of lists are not followed further than this.
constexpr int max_list_nesting = 64;

template <class Change>
Term change_each(const Term& term, const Change& change, int nesting = 0) {
  if (!term.is_cons() || nesting == max_list_nesting) return change_annotated(term, change);
  ListBuilder changed;
  for (const Term& item : elements(term)) changed.add(change_each(item, change, nesting + 1));
  return changed.finish(list_end(term));
}

}  // namespace

Term annotation_set(const Term& list) {
  if (!list.is_list()) return list.is_variable() ? list : list_of({list});
  if (is_set(list)) return list;
  ListBuilder sorted(list);
  sorted.make_set();
  return sorted.finish(list_end(list));
}

Term annotation_union(const Term& a, const Term& b) {
  if (a.is_nil() || a.identical(b)) return b;
  if (b.is_nil()) return a;
  ListBuilder merged;
  const Term* left = &a;
  const Term* right = &b;
  while (left->is_cons() && right->is_cons()) {
    const int order = compare(left->head(), right->head());
    merged.add(order <= 0 ? left->head() : right->head());
    if (order <= 0) left = &left->tail();
    if (order >= 0) right = &right->tail();
  }
  if (left->is_nil() || right->is_nil()) return merged.finish(left->is_nil() ? *right : *left);
  merged.add_all(left->is_cons() ? *left : *right);
  return merged.finish(left->is_cons() ? *right : *left);
}

Term annotation_difference(const Term& all, const Term& unwanted) {
  if (all.identical(unwanted)) return Term::nil();
  if (all.is_cons() && all.tail().is_nil() && unwanted.is_cons() && unwanted.tail().is_nil())
    return all.head() == unwanted.head() ? Term::nil() : all;
  const Term* rest = &unwanted;
  return filter(all, [&](const Term& annotation) {
    while (rest->is_cons() && compare(rest->head(), annotation) < 0) rest = &rest->tail();
    return !rest->is_cons() || rest->head() != annotation;
  });
}

Term find_annotation(const Term& annotations, const Term& functor) {
  for (const Term& annotation : elements(annotations))
    if (annotation.has(functor)) return annotation;
  return {};
}

bool has_source(const Term& annotations) {
  return std::ranges::any_of(elements(annotations), is_source);
}

Term with_default_source(const Term& annotations) {
  return has_source(annotations) ? annotations : annotation_union(annotations, words.from_self);
}

Term without_sources(const Term& annotations) {
  return filter(annotations, [](const Term& annotation) { return !is_source(annotation); });
}

Term make_literal(const Term& functor, std::span<const Term> args, Term annotations) {
  assert(functor.arity() == args.size());
  return Term::assemble(functor, std::move(annotations), [&](std::size_t i) { return args[i]; });
}

Term with_annotations(const Term& literal, Term annotations) {
  if (annotations.identical(literal.annotations())) return literal;
  return make_literal(literal.functor(), literal.args(), std::move(annotations));
}

Term annotate(const Term& term, const Term& annotations) {
  return change_annotated(term, [&](const Term& literal) {
    return with_annotations(literal, annotation_union(literal.annotations(), annotations));
  });
}

Term with_nested_source(const Term& term, const Term& from) {
  return change_each(term, [&](const Term& literal) {
    const Term& old = literal.annotations();
    Term source = make_literal(words.source, {&from, 1}, filter(old, is_source));
    return with_annotations(literal, annotation_union(without_sources(old), list_of({source})));
  });
}

Term strip_sources(const Term& term) {
  return change_each(term, [](const Term& literal) {
    return with_annotations(literal, without_sources(literal.annotations()));
  });
}

Term space_of(const Term& literal) {
  return literal.is_qualified() ? literal.symbol().space : words.default_space;
}

Term with_space(const Term& literal, const Term& space) {
  if (space_of(literal).identical(space)) return literal;
  SymbolKey key = SymbolKey::of(literal.symbol());
  key.space = space.identical(words.default_space) ? Term() : space;
  return with_functor(literal, key);
}

Term with_sign(const Term& literal, bool negated) {
  if (literal.symbol().negated == negated) return literal;
  SymbolKey key = SymbolKey::of(literal.symbol());
  key.negated = negated;
  return with_functor(literal, key);
}

Term decorate(const Term& space, bool negated, const Term& core, const Term& annotations) {
  const bool in_default = space.identical(words.default_space);
  if (core.is(Role::Decorated)) {
    return decorate(in_default ? core[0] : space, negated || core.symbol().negated, core[1],
                    annotation_union(core.annotations(), annotations));
  }
  if (core.is_variable() || (core.is_literal() && space.is_variable())) {
    if (in_default && !negated && annotations.is_nil()) return core;
    std::array parts{space, core};
    if (core.is_variable())
      return Term::structure(negated ? words.negated_decorated : words.decorated, parts,
                             annotations);
    parts[1] = annotate(negated ? with_sign(core, true) : core, annotations);
    return Term::structure(words.decorated, parts);
  }
  if (!core.is_literal()) return core.has(words.rule) ? annotate(core, annotations) : core;
  if (!space.is_literal() || space.arity() > 0)
    throw StepError("wrong_arguments", "a namespace must be an atom, not " + to_text(space));
  if (core.identical(words.true_atom) || core.identical(words.false_atom)) return core;
  const Term placed = in_default ? core : with_space(core, space.functor());
  return annotate(negated ? with_sign(placed, true) : placed, annotations);
}

Term decompose(const Term& term) {
  if (term.has(words.plan)) return list_of({term[0], term[1], term[2], term[3]});
  if (!term.has_functor())
    throw StepError("wrong_arguments", "=.. needs a literal on its left, not " + to_text(term));
  ListBuilder args;
  for (const Term& arg : term.args()) args.add(arg);
  const Symbol& symbol = term.symbol();
  const Role role = symbol.role == Role::InternalAction ? symbol.role : Role::Plain;
  return list_of({space_of(term),
                  intern({.name = symbol.name, .role = role, .negated = symbol.negated}),
                  args.finish(), term.annotations()});
}

Term compose(const Term& list) {
  ListBuilder builder(list);
  std::span<Term> items = builder.items();
  if (items.size() == 4 && items[1].is(Role::Trigger)) return Term::structure(words.plan, items);

  Term space = words.default_space;
  if (items.size() == 4) {
    space = items[0];
    items = items.subspan(1);
  }
  const auto list_at = [&](std::size_t i) { return i < items.size() ? items[i] : Term::nil(); };
  if (items.empty() || items.size() > 3 || !(items[0].is_string() || items[0].has_functor()) ||
      !list_at(1).is_list() || !list_at(2).is_list()) {
    throw StepError("wrong_arguments",
                    "=.. needs [Namespace, Name, Arguments, Annotations], not " + to_text(list));
  }
  ListBuilder args(list_at(1));
  SymbolKey key{.name = items[0].is_string() ? items[0].text() : items[0].name(),
                .arity = static_cast<std::uint32_t>(args.items().size())};
  if (items[0].is(Role::InternalAction)) key.role = Role::InternalAction;
  key.negated = items[0].is_literal() && items[0].symbol().negated;
  return decorate(space, false, Term::structure(intern(key), args.items()),
                  annotation_set(list_at(2)));
}

}  // namespace tenet
