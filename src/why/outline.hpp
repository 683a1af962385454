// What a program says about a literal: where it is declared, defined and brought about.
#pragma once

#include "syntax/clause.hpp"
#include "syntax/declaration.hpp"
#include "term/code.hpp"

namespace tenet::why {

// A term, and the clause that names its variables.
struct Mention {
  const Clause* clause;
  Term term;
  Span span;
};

// A condition under which `head` holds or is wanted.
struct Definition {
  bool is_rule() const { return clause->term.is(Role::Rule); }
  const Clause* clause;
  Term head, condition;
};

// The declaration of this kind for the literal's predicate, or null.
const Clause* find_declaration(const Unit& unit, DeclarationKind kind, const Term& literal);

// The `derive` declarations and the rules whose head matches.
std::vector<Definition> definitions_of(const Unit& unit, const Term& literal);

// `literal` with a variable for each argument that is no part of its declared key.
Term key_of(const Unit& unit, const Term& literal);

enum class StepUse : std::uint8_t { Calls, Adds, Does };
// The steps of plans that call a matching goal, add a matching fact, or do a matching action.
std::vector<Mention> steps_for(const Unit& unit, StepUse use, const Term& literal);

// The matching literals in the `ensures` and `yields` of actions.
std::vector<Mention> effects_for(const Unit& unit, const Term& literal);

// The plans for a matching event, each with its context.
std::vector<Definition> plans_for(const Unit& unit, TriggerKind kind, const Term& literal);

// Whether a plan or a condition waits for such a fact.
bool is_tested(const Unit& unit, const Term& literal);

}  // namespace tenet::why
