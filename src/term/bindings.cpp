#include "term/bindings.hpp"

#include <boost/unordered/unordered_flat_map.hpp>
#include <functional>
#include <optional>

#include "term/arithmetic.hpp"
#include "term/rewrite.hpp"

namespace tenet {
namespace {

// Gives variables consecutive numbers in the order in which they are met.
class Numbering {
 public:
  std::uint32_t operator()(std::uint32_t index) {
    for (std::uint32_t i = 0; i < std::min<std::size_t>(size_, first_.size()); ++i)
      if (first_[i] == index) return i;
    if (size_ >= first_.size()) return among_others(index);
    first_[size_] = index;
    return size_++;
  }
  std::uint32_t size() const { return size_; }

 private:
  [[gnu::noinline]] std::uint32_t among_others(std::uint32_t index) {
    if (!others_) others_.emplace();
    const auto [entry, is_new] = others_->try_emplace(index, size_);
    if (is_new) ++size_;
    return entry->second;
  }

  std::uint32_t size_ = 0;
  std::array<std::uint32_t, 8> first_;
  std::optional<boost::unordered_flat_map<std::uint32_t, std::uint32_t>> others_;
};

// Follows bound variables, evaluates what has become known, and passes the rest to `rename`.
template <class Rename>
struct Substitution : RewritePolicy {
  const Term& follow(const Term& term) const { return bindings->deref(term); }
  Term replace(const Term& variable) { return rename(variable); }

  void finish(Term& compound, Quoting quoting) const {
    if (compound.is_deferred()) [[unlikely]]
      compound = evaluated(compound, quoting);
  }

  [[gnu::noinline]] Term evaluated(const Term& structure, Quoting quoting) const {
    if (functions == nullptr) quoting = Quoting::Definition;
    if (structure.is(Role::Arithmetic))
      return evaluate_arithmetic(structure, quoting != Quoting::None);
    if (structure.is(Role::Decorated))
      return decorate(structure[0], structure.symbol().negated, structure[1],
                      structure.annotations());
    if (quoting == Quoting::Definition) return structure;
    try {
      Term value = functions->evaluate(structure);
      return value ? value : structure;
    } catch (const StepError& error) {
      if (quoting == Quoting::None || error.is_limit()) throw;
      return structure;
    }
  }

  const Bindings* bindings;
  Functions* functions;
  Rename rename;
};

// Most open terms are literals whose arguments are variables or hold none, and those need no walk.
// `follow` and `rename` must give the same the second time.
template <class Follow, class Rename, class Otherwise>
Term rename_flat(const Term& term, Follow follow, Rename rename, Otherwise otherwise) {
  if (!term.is_structure() || !term.is_literal() || term.annotations().is_open())
    return otherwise();
  const std::span<const Term> args = term.args();
  bool has_changed = false;
  for (const Term& argument : args) {
    if (!argument.is_open()) continue;
    const Term& value = follow(argument);
    if (value.is_open() && !value.is_variable()) return otherwise();
    has_changed |= !value.is_variable() || !rename(value).identical(argument);
  }
  if (!has_changed) return term;
  return Term::assemble(term.functor(), term.annotations(), [&](std::size_t i) {
    const Term& value = follow(args[i]);
    return value.is_variable() ? rename(value) : value;
  });
}

template <class Rename>
Term substitute_with(const Bindings& bindings, const Term& term, Functions* functions,
                     Rename rename) {
  return rename_flat(
      bindings.deref(term), [&](const Term& part) -> const Term& { return bindings.deref(part); },
      rename,
      [&] { return rewrite(term, Substitution<Rename>{{}, &bindings, functions, rename}); });
}

template <class Renumber>
Term renumber_with(const Term& term, Renumber renumber) {
  if (!term.is_open()) return term;
  const auto variable_for = [&](std::uint32_t index) { return Term::variable(renumber(index)); };
  return rename_flat(
      term, std::identity(), [&](const Term& variable) { return variable_for(variable.index()); },
      [&] { return map_variables(term, variable_for); });
}

}  // namespace

Term Bindings::substitute(const Term& term, Functions* functions) const {
  return substitute_with(*this, term, functions, [](const Term& variable) { return variable; });
}

Term Bindings::detach(const Term& term) const {
  if (!term.is_open()) return term;
  Numbering numbering;
  return substitute_with(*this, term, nullptr, [&](const Term& variable) {
    return Term::variable(numbering(variable.index()));
  });
}

Term Bindings::attach(const Term& detached) {
  if (!detached.is_open()) return detached;
  const std::uint32_t base = cells.size();
  std::uint32_t end = base;
  Term attached = renumber_with(detached, [&](std::uint32_t index) {
    end = std::max(end, base + index + 1);
    return base + index;
  });
  extend(end);
  return attached;
}

Term Bindings::revive(const Term& term, std::uint32_t lost) {
  const std::uint32_t base = cells.size();
  Numbering numbering;
  Term revived = renumber_with(
      term, [&](std::uint32_t index) { return index < lost ? index : base + numbering(index); });
  extend(base + numbering.size());
  return revived;
}

// The new layout is: unbound variables that older cells refer to, those that only the kept cells
// refer to, then the kept cells. Nothing changes until all that can throw has succeeded.
Bindings::Settled Bindings::relocate(Mark since, std::uint32_t keep) {
  Numbering survivors;
  const auto rename = [&](const Term& variable) {
    if (variable.index() < since.cells) return variable;
    return Term::variable(since.cells + survivors(variable.index()));
  };
  const auto relocated = [&](const Term& value) {
    if (!value.is_open()) return value;
    return value.is_variable() && deref(value).is_variable()
               ? rename(deref(value))
               : substitute_with(*this, value, nullptr, rename);
  };

  Stack<Term, 8> older;
  for (const std::uint32_t index : trail.from(since.trail))
    if (index < since.cells) older.push(relocated(cells[index]));
  const std::uint32_t floor = since.cells + survivors.size();
  Stack<Term, 16> kept;
  for (const Term& value : cells.from(keep)) kept.push(relocated(value));

  prune_trail(since);
  for (std::uint32_t i = 0; i < older.size(); ++i)
    cells[trail[since.trail + i]] = std::move(older[i]);
  cells.truncate(since.cells);
  extend(since.cells + survivors.size());
  const std::uint32_t moved = cells.size();
  for (Term& value : kept) cells.push(std::move(value));
  return {floor, moved};
}

Term renumbered(const Term& term) {
  Numbering numbering;
  return renumber_with(term, std::ref(numbering));
}

Term shift_variables(const Term& term, std::uint32_t offset) {
  return renumber_with(term, [offset](std::uint32_t index) { return index + offset; });
}

}  // namespace tenet
