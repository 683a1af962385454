// The values of variables. A variable term is an index into `cells`; an unbound cell holds its own
// variable. Every binding is noted on the trail, so that it can be undone.
//
// Cells form a stack, and a variable is always bound to an older one, never to a younger. Only a
// compound term can therefore keep a young cell in use, which is what `settle` deals with.
#pragma once

#include "term/stack.hpp"
#include "term/term.hpp"

namespace tenet {

// Evaluates calls such as `math.abs(X)`, which the layers above define.
class Functions {
 public:
  // The value of `call`, whose arguments are instantiated; or none while it must stay symbolic.
  virtual Term evaluate(const Term& call) = 0;

 protected:
  ~Functions() = default;
};

class Bindings {
 public:
  struct Mark {
    std::uint32_t cells = 0;
    std::uint32_t trail = 0;
  };

  Mark mark() const { return {cells.size(), trail.size()}; }

  // May move the cells, so references into them do not survive it.
  Term fresh() { return cells.push(Term::variable(cells.size())); }

  [[gnu::always_inline]] void extend(std::uint32_t size) {
    const std::uint32_t index = cells.size();
    if (index >= size) return;
    Term* const first = cells.push_uninitialised(size - index);
    Term::fill_with_variables(first, cells.end(), index);
  }

  // The end of a chain of variables: a value, or an unbound variable.
  [[gnu::always_inline]] const Term& deref(const Term& term) const {
    assert(!term.is_variable() || term.index() < cells.size());
    return deref(term, cells.begin());
  }
  [[gnu::always_inline]] static const Term& deref(const Term& term, const Term* first_cell) {
    const Term* current = &term;
    while (current->is_variable()) {
      const Term& value = first_cell[current->index()];
      if (value.identical(*current)) break;
      current = &value;
    }
    return *current;
  }

  // Without following any binding.
  bool is_unbound(const Term& term) const {
    return term.is_variable() && cells[term.index()].identical(term);
  }

  [[gnu::always_inline]] void bind(std::uint32_t index, Term value) {
    trail.push(index);
    new (&cells[index]) Term(std::move(value));  // An unbound cell owns nothing.
  }

  [[gnu::always_inline]] void undo(std::uint32_t trail_size) {
    Term* const first = cells.begin();
    for (const std::uint32_t index : trail.from(trail_size)) first[index] = Term::variable(index);
    trail.truncate(trail_size);
  }

  [[gnu::always_inline]] void restore(Mark mark) {
    undo(mark.trail);
    cells.truncate(mark.cells);
  }

  // The annotations of `a` must be a subset of those of `b`, at every depth. A failure may leave
  // bindings behind, for the caller to undo.
  [[gnu::always_inline]] bool unify(const Term& a, const Term& b, Functions& functions) {
    return unify_quickly(a, b) || unify_slowly(a, b, functions);
  }
  // Its two halves. The first does the commonest cases, and otherwise nothing.
  [[gnu::always_inline]] bool unify_quickly(const Term& a, const Term& b) {
    const Term& x = deref(a);
    const Term& y = deref(b);
    if (x.identical(y)) return true;
    const bool x_is_free = x.is_variable();
    const Term& value = x_is_free ? y : x;
    if ((!x_is_free && !y.is_variable()) || !value.fits_any_variable() || value.is_variable())
      return false;
    bind((x_is_free ? x : y).index(), value);
    return true;
  }
  bool unify_slowly(const Term& left, const Term& right, Functions& functions);

  // The same for a `value` that holds no variable.
  [[gnu::always_inline]] bool unify_closed(const Term& term, const Term& value,
                                           Functions& functions) {
    if (term.identical(value)) return true;
    const Term& x = deref(term);
    if (!x.is_variable() || value.is_qualified()) return unify_slowly(x, value, functions);
    bind(x.index(), value);
    return true;
  }

  // As `unify`, but a failure leaves no trace.
  bool try_unify(const Term& a, const Term& b, Functions& functions) {
    const std::uint32_t before = trail.size();
    if (unify(a, b, functions)) return true;
    undo(before);
    return false;
  }

  // Matches each of `wanted` with the first of `present` that fits. A tail takes the remainder.
  bool unify_annotations(const Term& wanted, const Term& present, Functions& functions);

  // `term` with its variables replaced by their values, and its arithmetic evaluated.
  [[gnu::always_inline]] Term instantiate(const Term& term, Functions& functions) const {
    const Term& value = deref(term);
    if (!value.is_open() || value.is_variable()) return value;
    return substitute(value, &functions);
  }

  // As `instantiate`, but as if `term` were quoted: it calls no function and never complains about
  // arithmetic.
  Term resolve(const Term& term) const { return substitute(term, nullptr); }

  // A resolved copy that belongs to no bindings: its variables are numbered from zero.
  Term detach(const Term& term) const;
  // The reverse of `detach`: gives each variable a fresh cell.
  Term attach(const Term& detached);

  // Gives fresh cells to the variables from `lost` on, whose own were freed by backtracking.
  Term revive(const Term& term, std::uint32_t lost);

  // Frees the cells and trail entries made since `since`, keeping the bindings of older cells.
  // Cells from `keep` up are not freed but moved down. Returns where they went, and in `floor` the
  // lowest cell that only they refer to.
  struct Settled {
    std::uint32_t floor;
    std::uint32_t kept;
  };
  [[gnu::always_inline]] Settled settle(Mark since, std::uint32_t keep) {
    // The usual case: nothing that stays can refer to a cell that goes.
    const std::span<Term> kept = cells.from(keep);
    for (const Term& value : kept)
      if (value.is_open() && (!value.is_variable() || value.index() >= since.cells))
        return relocate(since, keep);
    if (!prune_trail(since)) return relocate(since, keep);
    Term* target = cells.begin() + since.cells;
    for (Term* freed = target; freed != kept.data(); ++freed) freed->~Term();
    cells.forget(keep - since.cells);
    for (Term& value : kept) new (target++) Term(Term::taken_from(value));
    return {since.cells, since.cells};
  }
  [[gnu::always_inline]] void settle(Mark since) {
    if (prune_trail(since)) {
      cells.truncate(since.cells);
    } else {
      relocate(since, cells.size());
    }
  }

  // Drops the entries for cells made since `since`. True if no older cell can refer to those.
  [[gnu::always_inline]] bool prune_trail(Mark since) {
    std::uint32_t* kept = trail.begin() + since.trail;
    if (kept == trail.end()) return true;
    bool closed = true;
    for (const std::uint32_t index : trail.from(since.trail)) {
      if (index >= since.cells) continue;
      *kept++ = index;
      // The VM may have the end of the cells in a register, so `cells[index]` cannot check it.
      const Term& value = cells.begin()[index];
      if (value.is_open() && value.has_parts()) closed = false;
    }
    trail.forget(trail.end() - kept);
    return closed;
  }

  Stack<Term> cells;
  Stack<std::uint32_t> trail;

 private:
  Term substitute(const Term& term, Functions* functions) const;
  Settled relocate(Mark since, std::uint32_t keep);
};

// A term whose variables are all unbound, with those numbered from zero: as `detach` would give it.
Term renumbered(const Term& term);

// Adds `offset` to every variable: turns a template over a plan's slots into a term over cells.
Term shift_variables(const Term& term, std::uint32_t offset);

}  // namespace tenet
