#include "why/outline.hpp"

#include "why/question.hpp"

namespace tenet::why {
namespace {

bool is_kind(const Clause& declaration, DeclarationKind kind) {
  return declaration.term.name() == keyword_of(kind);
}

// Nothing unless the step is of this use.
Term target_of(const Term& step, StepUse use) {
  if (!step.is(Role::Step)) return use == StepUse::Does ? step : Term();
  switch (variant<StepKind>(step)) {
    case StepKind::Achieve:
    case StepKind::Spawn:
      return use == StepUse::Calls ? step[0] : Term();
    case StepKind::Add:
    case StepKind::AddLast:
    case StepKind::AddNewFocus:
    case StepKind::Replace:
      return use == StepUse::Adds ? step[0] : Term();
    default:
      return {};
  }
}

void find_steps(const Clause& plan, const Term& body, StepUse use, const Term& literal,
                std::vector<Mention>& found) {
  for (const auto [step, link] : steps_of(body)) {
    const Term target = target_of(*step, use);
    if (matches(target, literal)) found.push_back({&plan, target, plan.span_of(*link, 0)});
    // Branches, loops and `undo` hold their blocks as arguments.
    if (!step->is(Role::InternalAction)) continue;
    for (const Term& block : step->args())
      if (block.is(Role::Body)) find_steps(plan, block, use, literal, found);
  }
}

}  // namespace

const Clause* find_declaration(const Unit& unit, DeclarationKind kind, const Term& literal) {
  for (const Clause& declaration : unit.declarations)
    if (is_kind(declaration, kind) && declaration.term[0].has(literal.functor()))
      return &declaration;
  return nullptr;
}

std::vector<Definition> definitions_of(const Unit& unit, const Term& literal) {
  std::vector<Definition> found;
  for (const Clause& clause : unit.declarations)
    if (is_kind(clause, DeclarationKind::Derive) && matches(clause.term[0], literal))
      if (const Term* when = find_clause(clause.term, "when"))
        found.push_back({&clause, clause.term[0], (*when)[0]});
  for (const Clause& clause : unit.beliefs)
    if (clause.term.is(Role::Rule) && matches(clause.term[0], literal))
      found.push_back({&clause, clause.term[0], clause.term[1]});
  return found;
}

Term key_of(const Unit& unit, const Term& literal) {
  const Clause* declaration = find_declaration(unit, DeclarationKind::Belief, literal);
  const Term* key = declaration != nullptr ? find_clause(declaration->term, "key") : nullptr;
  if (key == nullptr) return literal;
  Bindings bindings;
  const Term given = bindings.attach(literal);
  std::vector<Term> args(literal.arity());
  for (Term& arg : args) arg = bindings.fresh();
  for (const Term& variable : key->args()) args[variable.index()] = given[variable.index()];
  return bindings.detach(Term::structure(literal.functor(), args));
}

std::vector<Mention> steps_for(const Unit& unit, StepUse use, const Term& literal) {
  std::vector<Mention> found;
  for (const Clause& plan : unit.plans)
    find_steps(plan, PlanParts(plan.term).body, use, literal, found);
  return found;
}

std::vector<Mention> effects_for(const Unit& unit, const Term& literal) {
  std::vector<Mention> found;
  for (const Clause& action : unit.declarations) {
    std::vector<Term> pending;
    for (const std::string_view keyword : {"ensures", "yields"})
      if (const Term* clause = find_clause(action.term, keyword)) pending.push_back((*clause)[0]);
    for (const Term& clause : elements(action.term[2]))
      if (clause.name() == "chance") pending.push_back(clause[1]);
    while (!pending.empty()) {
      const Term effect = std::move(pending.back());
      pending.pop_back();
      if (effect.has(functor_of(Connective::And)))
        pending.insert(pending.end(), effect.args().begin(), effect.args().end());
      if (matches(effect, literal)) found.push_back({&action, effect, action.span});
    }
  }
  return found;
}

std::vector<Definition> plans_for(const Unit& unit, TriggerKind kind, const Term& literal) {
  std::vector<Definition> found;
  for (const Clause& plan : unit.plans) {
    const PlanParts parts(plan.term);
    if (parts.trigger.has(functor_of(kind)) && matches(parts.trigger[0], literal))
      found.push_back({&plan, parts.trigger[0], parts.context});
  }
  return found;
}

bool is_tested(const Unit& unit, const Term& literal) {
  std::vector<Term> pending;
  for (const Clause& plan : unit.plans) {
    const PlanParts parts(plan.term);
    pending.push_back(parts.context);
    if (parts.trigger.has(functor_of(TriggerKind::BeliefAdded)))
      pending.push_back(parts.trigger[0]);
  }
  for (const Clause& clause : unit.beliefs)
    if (clause.term.is(Role::Rule)) pending.push_back(clause.term[1]);
  for (const Clause& declaration : unit.declarations)
    for (const std::string_view keyword : {"when", "achieve", "maintain", "unless", "requires"})
      if (const Term* clause = find_clause(declaration.term, keyword))
        pending.push_back((*clause)[0]);
  while (!pending.empty()) {
    const Term formula = std::move(pending.back());
    pending.pop_back();
    if (formula.has(literal.functor())) return true;
    if (formula.is(Role::Connective))
      pending.insert(pending.end(), formula.args().begin(), formula.args().end());
  }
  return false;
}

}  // namespace tenet::why
