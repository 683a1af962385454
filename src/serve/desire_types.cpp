#include "serve/desire_types.hpp"

#include <fmt/format.h>

namespace tenet::serve {
namespace {

// Follows one argument through a program, and gathers the types that it meets.
class TypeSearch {
 public:
  TypeSearch(const Catalog& catalog, const PlanLibrary& plans) : catalog_(catalog), plans_(plans) {}

  Type run(const Term& functor, std::size_t position) {
    for (follow_goal(functor, position); !pending_.empty();) {
      const auto [term, variable] = pending_.back();
      pending_.pop_back();
      visit(*term, *variable);
    }
    return found_ != nullptr && !is_disputed_ ? *found_ : Type();
  }

 private:
  void follow(const Term& term, const Term& variable) {
    if (variable.is_variable() && term.is_open() && term.has_parts())
      pending_.emplace_back(&term, &variable);
  }

  void follow_goal(const Term& functor, std::size_t position) {
    if (!followed_.emplace(functor.bits(), position).second) return;
    if (const std::uint32_t* index = catalog_.desires.find(functor)) {
      const DesireDeclaration& desire = catalog_.declarations->desires[*index];
      const Term& variable = desire.head[position];
      if (desire.when_formula) follow(desire.when_formula, variable);
      for (const Condition* condition : {&desire.goal, &desire.unless})
        if (*condition) follow(condition->rule->source.term[1], variable);
    }
    for (const Plan* plan : plans_.plans_for(TriggerKind::Achieve, functor).plans()) {
      if (!plan->functor) continue;
      const PlanParts parts(plan->source.term);
      for (const Term* part : {&parts.context, &parts.body})
        follow(*part, parts.trigger[0][position]);
    }
  }

  void visit(const Term& term, const Term& variable) {
    for (const Term& part : term.parts()) follow(part, variable);
    if (!term.is_structure()) return;
    for (std::size_t i = 0; i < term.arity(); ++i) {
      if (!term[i].identical(variable)) continue;
      if (term.is(Role::Arithmetic)) meet(number_);
      const Catalog::Predicate* predicate = catalog_.predicates.find(term.functor());
      if (predicate != nullptr && predicate->belief != nullptr)
        meet(predicate->belief->parameters[i].type);
      if (const std::uint32_t* action = catalog_.actions.find(term.functor()))
        meet(catalog_.declarations->actions[*action].parameters[i].type);
      if (term.is_literal()) follow_goal(term.functor(), i);
    }
  }

  // Of two types that are in one another, the narrower is the one that suits both places.
  void meet(const Type& type) {
    if (found_ == nullptr || includes(*found_, type)) {
      found_ = &type;
    } else if (!includes(type, *found_)) {
      is_disputed_ = true;
    }
  }

  static bool includes(const Type& wide, const Type& narrow) {
    using enum Type::Kind;
    return wide.kind == Any || wide.text() == narrow.text() ||
           (wide.kind == Number && narrow.kind == Int) ||
           (wide.kind == Atom && (narrow.kind == OneOf || narrow.kind == Bool)) ||
           (wide.kind == Optional && includes(*wide.element, narrow));
  }

  const Catalog& catalog_;
  const PlanLibrary& plans_;
  const Type number_{.kind = Type::Kind::Number};
  std::vector<std::pair<const Term*, const Term*>> pending_;
  std::set<std::pair<std::uint64_t, std::size_t>> followed_;
  const Type* found_ = nullptr;
  bool is_disputed_ = false;
};

}  // namespace

std::vector<Parameter> parameters_of(const DesireDeclaration& desire, const Catalog& catalog,
                                     const PlanLibrary& plans) {
  std::vector<Parameter> parameters;
  for (std::size_t i = 0; i < desire.head.arity(); ++i) {
    const Term& argument = desire.head[i];
    const bool is_named = argument.is_variable() && desire.variables[argument.index()] != "_";
    parameters.push_back(
        {.name = is_named ? desire.variables[argument.index()] : fmt::format("Argument{}", i + 1),
         .type = TypeSearch(catalog, plans).run(desire.head.functor(), i),
         .is_out = desire.is_out[i]});
  }
  return parameters;
}

}  // namespace tenet::serve
