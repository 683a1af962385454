// Unification beyond the cases that `Bindings::unify` decides inline.
#include "term/bindings.hpp"
#include "term/code.hpp"
#include "term/error.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"
#include "term/order.hpp"

namespace tenet {
namespace {

// Arguments nest without limit. Annotations within annotations need trial and error, which is done
// by recursion.
constexpr int max_annotation_nesting = 500;
// After this many pairs, make sure that the terms are finite.
constexpr std::uint32_t pairs_before_cycle_check = 1 << 16;

class Unification {
 public:
  Unification(Bindings& bindings, Functions& functions, int nesting)
      : bindings_(bindings), functions_(functions), nesting_(nesting) {
    if (nesting > max_annotation_nesting)
      throw StepError("nesting_limit", "annotations nest more than 500 deep");
  }

  bool run(const Term& a, const Term& b) {
    if (!unify_tops(a, b)) return false;
    for (std::uint32_t pairs = 1;; ++pairs) {
      if (run_.remaining == 0) {
        if (pending_.empty()) return true;
        run_ = pending_.pop();
      }
      --run_.remaining;
      const Term& x = *run_.a++;
      const Term& y = *run_.b++;
      if (!(run_.are_annotations ? subset(x, y) : unify_tops(x, y))) return false;
      if (pairs == pairs_before_cycle_check) bindings_.resolve(a);
    }
  }

  bool subset(const Term& wanted_list, const Term& present_list) {
    if (wanted_list.is_nil()) return true;
    const Term& only = bindings_.deref(present_list);
    const auto is_single = [](const Term& list) { return list.is_cons() && list.tail().is_nil(); };
    if (is_single(wanted_list) && is_single(only)) return nested(wanted_list.head(), only.head());

    const auto settled = [this](const Term& list) {
      return list.is_open() ? annotation_set(bindings_.resolve(list)) : list;
    };
    const Term wanted = settled(bindings_.deref(wanted_list));
    const Term present = settled(only);
    if (wanted.is_variable()) return nested(wanted, present);
    ListBuilder unused(present);
    ListBuilder missing;
    for (const Term& annotation : elements(wanted)) {
      if (take_match(annotation, unused.items())) continue;
      if (list_end(present).is_nil()) return false;
      missing.add(annotation);
    }
    if (!missing.items().empty() && !nested(missing.finish(), list_end(present))) return false;
    if (list_end(wanted).is_nil()) return true;
    ListBuilder remainder;
    for (Term& annotation : unused.items())
      if (annotation) remainder.add(std::move(annotation));
    return nested(list_end(wanted), remainder.finish());
  }

 private:
  // Neighbouring terms still to unify pairwise.
  struct Run {
    const Term* a = nullptr;
    const Term* b = nullptr;
    std::uint32_t remaining = 0;
    bool are_annotations = false;
  };

  void descend(Run inner) {
    if (inner.remaining == 0) return;
    if (run_.remaining > 0) pending_.push(run_);
    run_ = inner;
  }

  bool nested(const Term& a, const Term& b) {
    return Unification(bindings_, functions_, nesting_ + 1).run(a, b);
  }

  bool take_match(const Term& annotation, std::span<Term> unused) {
    const std::uint32_t before = bindings_.trail.size();
    for (Term& candidate : unused) {
      if (candidate && nested(annotation, candidate)) {
        candidate = Term();
        return true;
      }
      bindings_.undo(before);
    }
    return false;
  }

  [[gnu::always_inline]] bool unify_tops(const Term& left, const Term& right) {
    const Term& a = bindings_.deref(left);
    const Term& b = bindings_.deref(right);
    if (a.identical(b)) return true;
    if (a.is_deferred() || b.is_deferred()) [[unlikely]]
      return unify_deferred(a, b);
    return unify_settled(a, b);
  }

  [[gnu::always_inline]] bool unify_settled(const Term& a, const Term& b) {
    if (a.is_variable()) return b.is_variable() && b.index() > a.index() ? bind(b, a) : bind(a, b);
    if (b.is_variable()) return bind(b, a);
    if (a.is_cons()) {
      if (!b.is_cons()) return false;
      descend({&a.head(), &b.head(), 2});
      return true;
    }
    if (!a.has_functor()) return a == b;
    if (!b.has(a.functor())) return false;
    if (!a.annotations().is_nil()) descend({&a.annotations(), &b.annotations(), 1, true});
    descend({a.args().data(), b.args().data(), a.arity()});
    return true;
  }

  // A plain variable is in the default namespace, so it does not match `ns::p`.
  bool bind(const Term& variable, const Term& value) {
    if (value.is_qualified()) return false;
    bindings_.bind(variable.index(), value);
    return true;
  }

  [[gnu::noinline]] bool unify_deferred(const Term& left, const Term& right) {
    const auto evaluated = [&](const Term& term) {
      return term.is_deferred() ? bindings_.instantiate(term, functions_) : term;
    };
    // Boxed, so that runs can point into them while `kept_` grows.
    const Term& both = kept_.push(Term::cons(evaluated(left), evaluated(right)));
    const Term& a = both.head();
    const Term& b = both.tail();
    if (a.identical(b)) return true;
    if (a.is(Role::Decorated) && b.is(Role::Decorated)) {
      return a.symbol().negated == b.symbol().negated && subset(a.annotations(), b.annotations()) &&
             nested(a[0], b[0]) && nested(a[1], b[1]);
    }
    if (a.is(Role::Decorated)) return match_pattern(a, b, true);
    if (b.is(Role::Decorated)) return match_pattern(b, a, false);
    return unify_settled(a, b);
  }

  // `N::~X[a]` takes its namespace, sign and annotations off `value`, and X gets what is left.
  bool match_pattern(const Term& pattern, const Term& value, bool pattern_is_left) {
    const Term& annotations = pattern.annotations();
    const bool negated = pattern.symbol().negated;
    const auto unify_core = [&](const Term& core) {
      return pattern_is_left ? nested(pattern[1], core) : nested(core, pattern[1]);
    };
    if (value.is_variable()) {
      if (!nested(pattern[0], words.default_space)) return false;
      if (annotations.is_nil() && !negated) return unify_core(value);
      return !pattern[1].identical(value) ? bind(value, pattern) : true;
    }
    if (!value.is_literal()) {
      const bool needs_literal = negated || (pattern_is_left && annotations.is_cons());
      return !needs_literal && unify_core(value);
    }
    if (negated && !value.symbol().negated) return false;
    if (!nested(pattern[0], space_of(value))) return false;
    Term core = with_space(negated ? with_sign(value, false) : value, words.default_space);
    if (annotations.is_nil()) return unify_core(core);
    const Term& present = value.annotations();
    return (pattern_is_left ? subset(annotations, present) : subset(present, annotations)) &&
           unify_core(with_annotations(core, Term::nil()));
  }

  Bindings& bindings_;
  Functions& functions_;
  int nesting_;
  Run run_;
  Stack<Run, 8> pending_;
  Stack<Term> kept_;
};

}  // namespace

bool Bindings::unify_slowly(const Term& left, const Term& right, Functions& functions) {
  const Term& a = deref(left);
  const Term& b = deref(right);
  if (a.identical(b)) return true;
  if (a.is_variable() && b.is_variable()) {
    a.index() > b.index() ? bind(a.index(), b) : bind(b.index(), a);
    return true;
  }
  if (a.is_deferred() || b.is_deferred()) return Unification(*this, functions, 0).run(a, b);
  if (a.is_variable() || b.is_variable()) {
    const Term& value = a.is_variable() ? b : a;
    if (!value.is_qualified()) bind((a.is_variable() ? a : b).index(), value);
    return !value.is_qualified();
  }
  if (!a.has_parts() && !b.has_parts()) return a == b;
  // Flat literals need no stack. What this has unified is the same for the full walk.
  if (a.is_structure() && a.annotations().is_nil()) {
    if (!b.has(a.functor())) return false;
    if (std::ranges::equal(a.args(), b.args(),
                           [this](const Term& x, const Term& y) { return unify_quickly(x, y); }))
      return true;
  }
  return Unification(*this, functions, 0).run(a, b);
}

bool Bindings::unify_annotations(const Term& wanted, const Term& present, Functions& functions) {
  const Term* wanted_source = sole_source(wanted);
  const Term* source = sole_source(present);
  if (wanted_source != nullptr && source != nullptr)
    return unify(*wanted_source, *source, functions);
  return Unification(*this, functions, 0).subset(wanted, present);
}

}  // namespace tenet
