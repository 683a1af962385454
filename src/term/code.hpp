// How formulas, bodies, triggers, plans and rules look as terms. The parser produces these shapes
// and the compiler consumes them, so code that a program quotes or builds is no special case.
//
//     a & not b          and(a, not(b))                 `connective`
//     X < Y + 1          <(X, +(Y, 1))                  `relation`, `arithmetic`
//     math.abs(X)        a structure of Role::Function
//     .print(X)          a symbol or structure of Role::InternalAction
//     { !g; act; T }     body(!(g), body(act, T))       a body ends in `empty_body` or a variable
//     if (C) {A} else {B}, for (C) {A}, while (C) {A}, A |&| B
//                        .if_then_else(C, A, B), .foreach(C, A), .loop(C, A), .fork(and, A, B)
//     { +!g }            +!(g)                          `trigger`
//     @l T : C <- B      plan(l, T, C, B)               `no_label` and `true` stand for absences
//     T <: G <- B. {P}   plan(_, T, _, scope(G, B, [P]))   `no_condition` stands for no G
//     H :- B             rule(H, B)
//     N::~X[a]           decorated(N, X)[a]             see literal.hpp
#pragma once

#include <optional>

#include "term/stack.hpp"
#include "term/term.hpp"

namespace tenet {

enum class Arithmetic : std::uint8_t {
  Add,
  Subtract,
  Multiply,
  Divide,
  Div,
  Mod,
  Power,
  Negate,
  Identity,
};
enum class Relation : std::uint8_t {
  Less,
  LessOrEqual,
  Greater,
  GreaterOrEqual,
  Equal,
  NotEqual,
  Unify,
  Decompose,
};
enum class Connective : std::uint8_t { And, Or, Not };

enum class StepKind : std::uint8_t {
  Achieve,         // !g
  Spawn,           // !!g
  Test,            // ?f
  Add,             // +b
  AddLast,         // +>b
  AddNewFocus,     // ++b
  Remove,          // -b
  RemoveNewFocus,  // --b
  Replace,         // -+b
};

enum class TriggerKind : std::uint8_t {
  BeliefAdded,    // +b
  BeliefRemoved,  // -b
  Achieve,        // +!g
  AchieveFailed,  // -!g
  Test,           // +?g
  TestFailed,     // -?g
  AchieveState,   // ^!g
  TestState,      // ^?g
};
inline constexpr std::size_t trigger_kinds = 8;

// The functors of operators. `variant` gives the operator back.
const Term& functor_of(Arithmetic op);
const Term& functor_of(Relation op);
const Term& functor_of(Connective op);
const Term& functor_of(StepKind kind);
const Term& functor_of(TriggerKind kind);

template <class Enum>
Enum variant(const Term& term) {
  return static_cast<Enum>(term.symbol().variant);
}

// Symbols that the runtime itself refers to.
struct Vocabulary {
  Vocabulary();

  Term true_atom, false_atom, self, percept, default_space, and_atom, or_atom;
  Term source;     // source/1
  Term from_self;  // [source(self)]
  Term from_percept;
  Term body, empty_body, scope, no_condition, plan, no_label, rule;
  Term decorated, negated_decorated;
  Term if_then, if_then_else, foreach, loop;
  Term count_function;  // .count(Query), as a number
  Term rule_function;   // .value_of(p(X)): the last argument of the first solution of p(X, _)
};

inline const Vocabulary words;

inline Term boolean(bool value) { return value ? words.true_atom : words.false_atom; }

inline bool is_code(const Term& term) {
  return term.has_functor() && term.symbol().role >= Role::Step && term.symbol().role <= Role::Rule;
}

bool is_fork(const Term& term);

// The links of a body, in order. `link` is the `body` structure that holds the step, or the step
// itself where it stands alone; bodies that were substituted for a step are spliced in.
struct BodyStep {
  const Term* step;
  const Term* link;
};
Stack<BodyStep> steps_of(const Term& body);

// Moves from `steps`. A last step that is a variable becomes the tail, and so matches any rest.
Term make_body(std::span<Term> steps);

// `{+!g}` as it is, and the one-step bodies `{+b}` and `{-b}` as the triggers they look like.
std::optional<Term> as_trigger(const Term& term);

// The parts of a plan term, with a scope unwrapped.
struct PlanParts {
  explicit PlanParts(const Term& plan);

  const Term& label;
  const Term& trigger;
  const Term& context;
  const Term& goal_condition;
  const Term& body;
  const Term& subplans;
};

}  // namespace tenet
