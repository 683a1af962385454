// `belief`, `derive`, `desire`, `norm` and `action` declarations, compiled.
//
// The terms of one declaration share one numbering of variables. Times are in milliseconds.
#pragma once

#include <optional>

#include "compile/program.hpp"
#include "compile/types.hpp"
#include "mind/reconsider/policy.hpp"

namespace tenet {

// A formula as a rule that takes every variable of its declaration as an argument, in order.
struct Condition {
  explicit operator bool() const { return rule != nullptr; }

  std::shared_ptr<const Rule> rule;
  Span span;
};

struct Declared {
  Term head;  // A literal.
  std::vector<std::string> variables;
  Span span;
};

struct BeliefDeclaration : Declared {
  // The head's arguments are the variables 0, 1, ...
  std::vector<Parameter> parameters;
  std::vector<bool> is_key;
  std::optional<double> stale_after;
  std::optional<double> forget_after;
  Term refresh;  // A step over the key's variables and `_`: an action, or `!goal`. Or none.
  bool shared = false;

  // Whether two agents that both declare it `shared` mean the same thing.
  bool agrees_with(const BeliefDeclaration& other) const;
};

// A condition whose solutions are kept up to date. It is a conjunction cut into stages, so that a
// change redoes only the stage that read it, and only for the bindings under which it did.
struct View {
  struct Stage {
    Condition condition;
    // Set if the stage is this one positive literal without annotations or arithmetic, followed
    // only by relations that read no belief. A changed fact then changes only that fact's solution.
    Term generator;
  };

  std::vector<Stage> stages;  // At least one.
  std::uint32_t variables = 0;
  // What a solution gives. For a derived predicate, its head's arguments. For a desire, its head's
  // arguments, then its priority, its utility and, if that is a quotient, the divisor; each a
  // number or a variable that the last stage binds.
  std::vector<Term> result;
};

// Every `derive` rule for one predicate.
struct Derivation {
  Term functor;
  Span span;                // Of the first rule.
  std::vector<View> views;  // One for each rule, and for each side of a `|` at its top.
  // Whatever it reads, directly or through rules, is in a lower stratum; or in the same one, if the
  // two are recursive, and then never under a `not` or an aggregate.
  std::uint32_t stratum = 0;
  bool is_recursive = false;
  // Set for the hidden predicate that stands for a `C for D`: a fact is added only when it has had
  // support for this long. Such a predicate's name is "C for D" as written, in the namespace
  // `#for`.
  std::optional<double> delay;
};

// How a desire chooses among the plans that apply.
struct ChoiceRule {
  enum class By : std::uint8_t { Order, LookAhead, Experience };

  struct Given {
    Condition condition;
    std::vector<std::uint32_t> variables;  // If there are none, what counts is whether it holds.
  };

  static constexpr std::uint32_t max_roll_outs = 100'000;
  static constexpr std::size_t max_features = 24;

  By by = By::Order;
  std::uint32_t roll_outs = 32;  // For each way in which a plan applies.
  // What experience goes by: these variables of the head, and then what is given.
  std::vector<std::uint32_t> arguments;
  std::vector<Given> given;
  std::vector<std::string> features;  // The names of all those.
};

// Also of a norm, whose live instances are the obligations or prohibitions that are in force.
struct DesireDeclaration : Declared {
  enum class Commitment : std::uint8_t { SingleMinded, OpenMinded, Blind };

  bool is_prohibition() const { return !forbidden.empty(); }

  // The head's arguments are variables or constants.
  std::vector<bool> is_out;
  std::vector<View> when;  // One for each side of a `|` at its top.
  Term when_formula;       // Or none.
  Condition goal;          // `achieve` or `maintain`.
  bool maintains = false;
  Condition unless;
  Term priority = Term::number(0);  // Expressions.
  Term utility = Term::number(0);
  bool has_utility = false;
  std::vector<Term> conflicts;  // Literals, each of a declared desire.
  std::optional<double> deadline;
  std::uint32_t retries = 0;
  double retry_after = 0;
  Commitment commitment = Commitment::SingleMinded;
  Term plan_with;  // `search`, `search(Budget)`, `llm(Model)`, or none.
  Term ask;        // The functor of the action that asks that model, or none.
  ChoiceRule choice;

  bool is_norm = false;
  std::vector<Term> forbidden;  // Actions.
  Condition exception;          // A prohibition's `unless`, which is asked of each such action.
  bool is_violable = false;
};

struct ActionDeclaration : Declared {
  struct Effect {
    Term literal;
    bool holds;  // False for `not literal`.
  };

  // What may happen in place of `effects`, wherever the action is simulated.
  struct Chance {
    Term probability;  // An expression.
    std::vector<Effect> effects{};
    std::string error{};  // Empty if the action succeeds all the same.
  };

  static constexpr double certainty = 1 + 1e-9;  // What chances may add up to, after rounding.

  // The head's arguments are the variables 0, 1, ...
  std::vector<Parameter> parameters;
  Condition precondition;
  std::vector<Effect> effects;
  std::vector<Chance> chances;
  Term yields;                                // A literal, or none.
  std::optional<std::string> yields_pointer;  // `yields ... at "/data"`.
  Term cost;                                  // An expression, or none.
  Term via;  // `host`, `model`, or a connector such as `http(get, ops, "/x")`.
  double timeout = 60'000;
  std::uint32_t retries = 0;
  bool idempotent = false;  // Also set for `llm` and HTTP GET.
  bool needs_approval = false;
};

struct ReconsiderDeclaration : Declared {
  reconsider::Policy policy;
  Condition rule;  // In place of the policy. Its variables are the rule's three arguments.
  Term thinking;   // The step `!goal`, or none.
};

// What wins a conflict: an obligation, a desire, or whichever is intended already.
enum class Conduct : std::uint8_t { Social, Selfish, Stable };

// No two of a kind have the same functor, and no predicate is both declared `shared` and derived.
struct Declarations {
  std::vector<BeliefDeclaration> beliefs;
  std::vector<Derivation> derivations;  // Sorted by stratum.
  std::vector<DesireDeclaration> desires;
  std::vector<ActionDeclaration> actions;
  std::optional<ReconsiderDeclaration> reconsider;
  Conduct conduct = Conduct::Social;
};

}  // namespace tenet
