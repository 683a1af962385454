#include "compile/formula_analysis.hpp"

#include "syntax/declaration.hpp"

namespace tenet {
namespace {

// Visits terms in the order written, and the parts of those for which `visit` returns true.
template <class Visit>
void walk(const Located& root, Visit visit) {
  std::vector<Located> pending{root};
  while (!pending.empty()) {
    const Located next = pending.back();
    pending.pop_back();
    if (!visit(next) || !next.term.has_parts()) continue;
    for (std::size_t i = next.term.parts().size(); i-- > 0;) pending.push_back(next[i]);
  }
}

// Which argument of `call` is solved as a formula, if any.
std::optional<std::size_t> query_argument(const Term& call, const Builtin* builtin) {
  if (builtin == nullptr || !builtin->accepts(call.arity())) return std::nullopt;
  if (builtin->name == ".count") return 0;
  if (builtin->name == ".eval" || (builtin->has(Builtin::Collects) && call.arity() == 3)) return 1;
  return std::nullopt;
}

class UseFinder {
 public:
  struct Part {
    Located place;
    bool is_formula;
    bool is_negative;
  };

  explicit UseFinder(const Builtins& builtins) : builtins_(builtins) {}

  std::vector<Use> run(const Part& root) {
    for (pending_.push_back(root); !pending_.empty();) {
      const Part part = pending_.back();
      pending_.pop_back();
      part.is_formula ? formula(part.place, part.is_negative) : value(part.place);
    }
    return std::move(uses_);
  }

 private:
  void formula(const Located& place, bool is_negative) {
    const Term& term = place.term;
    if (term.is(Role::Connective)) {
      is_negative = is_negative || term.has(functor_of(Connective::Not));
      for (std::size_t i = term.arity(); i-- > 0;)
        pending_.push_back({place[i], true, is_negative});
    } else if (term.is(Role::InternalAction)) {
      call(place, is_negative);
    } else if (term.is_variable() || term.is(Role::Decorated)) {
      uses_.push_back({.place = place, .is_negative = is_negative});
    } else if (!term.identical(words.true_atom) && !term.identical(words.false_atom)) {
      if (term.is_literal()) uses_.push_back({place, term.functor(), nullptr, is_negative});
      value(place);
    }
  }

  void value(const Located& place) {
    const Term& term = place.term;
    if (!term.is_open() && !term.is(Role::Function)) return;
    if (term.has(words.rule_function) && term[0].is_literal()) {
      SymbolKey predicate = SymbolKey::of(term[0].symbol());
      ++predicate.arity;
      uses_.push_back({place[0], intern(predicate), nullptr, true});
      pending_.push_back({place[0], false, true});
    } else if (term.is(Role::Function)) {
      call(place, true);
    } else if (term.has_parts() && !is_code(term)) {
      for (std::size_t i = term.parts().size(); i-- > 0;)
        pending_.push_back({place[i], false, true});
    }
  }

  void call(const Located& place, bool is_negative) {
    const Term& term = place.term;
    const Builtin* builtin = builtins_.find(term);
    uses_.push_back({.place = place, .builtin = builtin, .is_negative = is_negative});
    if (builtin != nullptr && builtin->reads == Reads::Beliefs && term.arity() > 0 &&
        term[0].is_literal()) {
      uses_.push_back(
          {place[0], term[0].functor(), nullptr, is_negative || builtin->name != ".belief"});
    }
    const auto query = query_argument(term, builtin);
    for (std::size_t i = term.arity(); i-- > 0;) pending_.push_back({place[i], i == query, true});
  }

  const Builtins& builtins_;
  std::vector<Part> pending_;
  std::vector<Use> uses_;
};

bool is_computed(const Term& term) { return term.is(Role::Arithmetic) || term.is(Role::Function); }

// Matching cannot run arithmetic backwards.
void add_matched(const Term& pattern, VariableSet& bound) {
  walk({pattern}, [&](const Located& part) {
    if (part.term.is_variable()) bound.insert(part.term.index());
    return part.term.is_open() && !is_computed(part.term);
  });
}

bool has_value(const Term& term, const VariableSet& bound) {
  return std::ranges::all_of(variables_needed({term}), [&](const Located& variable) {
    return bound.contains(variable.term.index());
  });
}

void add_unified(const Term& relation, VariableSet& bound) {
  if (has_value(relation[0], bound)) add_matched(relation[1], bound);
  if (has_value(relation[1], bound)) add_matched(relation[0], bound);
}

void add_outputs(const Term& call, const Builtins& builtins, VariableSet& bound) {
  const Builtin* builtin = builtins.find(call);
  const std::string modes = builtin != nullptr ? builtin->modes(call.arity()) : "";
  const bool is_aggregate = query_argument(call, builtin).has_value();
  for (std::size_t i = 0; i < call.arity(); ++i) {
    // A call that is wrong is reported as that, and not as its variables too.
    const char mode = i < modes.size() ? modes[i] : '-';
    if (mode == '-' || (mode == '?' && !is_aggregate)) add_matched(call[i], bound);
  }
}

void add_common(const Term& disjunction, const Builtins& builtins, VariableSet& bound) {
  std::optional<VariableSet> common;
  for (const Located& side : flatten({disjunction}, Connective::Or)) {
    VariableSet here = bound;
    add_bound(side.term, builtins, here);
    if (common) std::erase_if(here, [&](std::uint32_t index) { return !common->contains(index); });
    common = std::move(here);
  }
  bound = std::move(*common);
}

}  // namespace

std::vector<Located> flatten(const Located& formula, Connective connective) {
  std::vector<Located> operands;
  std::vector<Located> pending{formula};
  while (!pending.empty()) {
    const Located next = pending.back();
    pending.pop_back();
    if (next.term.has(functor_of(connective))) {
      pending.push_back(next[1]);
      pending.push_back(next[0]);
    } else {
      operands.push_back(next);
    }
  }
  return operands;
}

Term conjunction(std::span<const Term> parts) {
  if (parts.empty()) return words.true_atom;
  Term result = parts.back();
  for (std::size_t i = parts.size() - 1; i-- > 0;)
    result = Term::structure(functor_of(Connective::And), {parts[i], result});
  return result;
}

std::vector<Use> uses_in_formula(const Located& formula, const Builtins& builtins) {
  return UseFinder(builtins).run({formula, true, false});
}

std::vector<Use> uses_in_value(const Located& value, const Builtins& builtins) {
  return UseFinder(builtins).run({value, false, true});
}

bool reads_beliefs(const Term& formula, const Builtins& builtins) {
  return std::ranges::any_of(uses_in_formula({formula}, builtins), [](const Use& use) {
    return use.builtin == nullptr || use.builtin->reads != Reads::Arguments;
  });
}

bool needs_evaluation(const Term& term) {
  bool found = false;
  walk({term}, [&](const Located& part) {
    found = found || part.term.is_deferred() || is_computed(part.term);
    return !found && part.term.is_open();
  });
  return found;
}

std::vector<Located> variables_in(const Located& term) {
  std::vector<Located> found;
  walk(term, [&](const Located& part) {
    if (part.term.is_variable()) found.push_back(part);
    return part.term.is_open();
  });
  return found;
}

std::vector<Located> variables_needed(const Located& term) {
  std::vector<Located> found;
  walk(term, [&](const Located& part) {
    if (part.term.is_variable()) found.push_back(part);
    return part.term.is_open() && !part.term.has(words.count_function);
  });
  return found;
}

void add_bound(const Term& formula, const Builtins& builtins, VariableSet& bound) {
  std::vector<const Term*> unifications;
  for (const Located& part : flatten({formula}, Connective::And)) {
    const Term& term = part.term;
    if (term.is_literal() || term.is(Role::Decorated)) {
      add_matched(term, bound);
    } else if (term.is(Role::Relation) && variant<Relation>(term) >= Relation::Unify) {
      add_unified(term, bound);
      unifications.push_back(&term);
    } else if (term.is(Role::InternalAction)) {
      add_outputs(term, builtins, bound);
    } else if (term.has(functor_of(Connective::Or))) {
      add_common(term, builtins, bound);
    } else if (term.has(delay_functor())) {
      add_bound(term[0], builtins, bound);
    }
  }
  // In `X = f(Y) & p(Y)`, X gets its value later.
  for (std::size_t i = unifications.size(); i-- > 0;) add_unified(*unifications[i], bound);
}

}  // namespace tenet
