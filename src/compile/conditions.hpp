// Compiles the conditions of one declaration. They all take the same variables, so every formula is
// first prepared, which may add variables, and only then is any compiled.
#pragma once

#include "compile/compiler.hpp"
#include "compile/dependencies.hpp"

namespace tenet {

// What the declarations of one program share while they are compiled.
struct DeclarationContext {
  // The one for `functor`, made if there is none yet.
  Derivation& derivation(const Term& functor, const Span& span);

  const Compiler& compiler;
  Problems& problems;
  Dependencies dependencies;
  Declarations result{};
  std::optional<Span> conduct_at{};
  std::unordered_map<std::uint64_t, std::size_t> derivation_numbers{};
  std::unordered_map<std::uint64_t, int> hidden_uses{};
};

class Conditions {
 public:
  // What stands around a condition.
  struct Scope {
    std::vector<Term> outside{};  // The other terms whose variables are the condition's too.
    VariableSet given{};          // Those that have values before it is solved.
    Term when{};                  // A prepared formula that binds the given ones, or none.
  };

  Conditions(DeclarationContext& context, Clause declaration)
      : context_(context),
        builtins_(context.compiler.builtins()),
        origin_(std::move(declaration)) {}

  const std::vector<std::string>& variables() const { return origin_.variables; }

  // Checks what it calls, and puts a hidden predicate in place of each `C for D`.
  Term prepare(const Located& condition, const Scope& scope);
  // A new variable, which the last stage of every view binds to the value of `expression`.
  Term computed(const Term& expression, std::string_view name);

  Condition compile(const Term& prepared, const Span& span);
  // `derived` is the functor whose facts the solutions are, if any.
  std::vector<View> compile_views(const Term& prepared, const std::vector<Term>& result,
                                  const Span& span, const Term& derived = {});
  // Adds the hidden predicates to the program.
  void finish();

 private:
  struct Delay {
    Term head;
    Term formula;
    double milliseconds;
    Span span;
  };
  struct Expansion {
    const Scope& scope;
    std::vector<std::uint32_t> occurrences;  // Of each variable, in the condition and its scope.
    std::vector<Term> before{};              // The conjuncts that are solved by now.
  };

  Term fresh_variable(std::string_view name);
  Term expand(const Term& formula, Expansion& expansion);
  Term hide(const Term& delayed, Expansion& expansion);
  Term make_independent(const Term& formula, const VariableSet& shared, const Expansion& expansion,
                        const Span& span);
  std::optional<std::uint32_t> first_unbound(const Term& formula, const VariableSet& wanted,
                                             VariableSet& bound) const;
  Term hidden_functor(const Span& span, std::size_t arity);
  std::vector<View::Stage> compile_stages(const Term& formula, const Span& span);

  DeclarationContext& context_;
  const Builtins& builtins_;
  Clause origin_;
  std::vector<Term> computations_;
  std::vector<Delay> delays_;
};

}  // namespace tenet
