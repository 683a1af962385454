#include "serve/desire_types.hpp"

#include <fmt/format.h>

namespace tenet::serve {
namespace {

constexpr std::size_t max_facts_sampled = 100;

bool includes(const Type& wide, const Type& narrow) {
  using enum Type::Kind;
  return wide.kind == Any || wide.text() == narrow.text() ||
         (wide.kind == Number && narrow.kind == Int) ||
         (wide.kind == Atom && (narrow.kind == OneOf || narrow.kind == Bool)) ||
         (wide.kind == Optional && includes(*wide.element, narrow));
}

struct Evidence {
  // Of two types that are in one another, the narrower is the one that suits both places.
  void meet(const Type& other) {
    if (includes(type, other)) {
      type = other;
    } else if (!includes(other, type)) {
      is_disputed = true;
    }
  }

  Type type;
  bool is_disputed = false;
};

// Follows one argument through a program, and gathers the types that it meets.
class TypeSearch {
 public:
  explicit TypeSearch(const Agent& agent) : agent_(agent), catalog_(*agent.deliberation->catalog) {}

  Type run(const Term& functor, std::size_t position) {
    for (follow_goal(functor, position); !pending_.empty();) {
      const auto [term, variable] = pending_.back();
      pending_.pop_back();
      visit(*term, *variable);
    }
    const Evidence& best = declared_.type.kind != Type::Kind::Any ? declared_ : constants_;
    return best.is_disputed ? Type() : best.type;
  }

 private:
  void follow(const Term& term, const Term& variable) {
    if (variable.is_variable() && term.is_open() && term.has_parts())
      pending_.emplace_back(&term, &variable);
  }

  void meet_constant(const Term& value) {
    using enum Type::Kind;
    const bool is_bool = value.identical(words.true_atom) || value.identical(words.false_atom);
    if (value.is_variable()) return;
    if (value.is_number() || value.is_string() || (value.is_atom() && !is_bool))
      return constants_.meet(
          {.kind = value.is_number() ? Number : (value.is_string() ? String : Atom)});
    constants_.is_disputed = true;
  }

  void follow_belief(const Term& functor, std::size_t position) {
    if (const Catalog::Predicate* predicate = catalog_.predicates.find(functor)) {
      if (predicate->belief != nullptr)
        return declared_.meet(predicate->belief->parameters[position].type);
      for (const View& view : catalog_.declarations->derivations[predicate->index].views)
        for (const View::Stage& stage : view.stages)
          follow(stage.condition.rule->source.term[1], view.result[position]);
    }
    const BeliefTable* table = agent_.beliefs.find(functor);
    std::size_t sampled = 0;
    for (Row row = table != nullptr ? table->first() : no_row;
         row != no_row && sampled++ < max_facts_sampled; row = table->next(row)) {
      const Rule* rule = table->entry(row).rule;
      meet_constant(rule != nullptr ? rule->head()[position] : table->arguments(row)[position]);
      if (rule != nullptr) follow(rule->source.term[1], rule->head()[position]);
    }
  }

  void follow_goal(const Term& functor, std::size_t position) {
    if (const std::uint32_t* index = catalog_.desires.find(functor)) {
      const DesireDeclaration& desire = catalog_.declarations->desires[*index];
      const Term& variable = desire.head[position];
      if (desire.when_formula) follow(desire.when_formula, variable);
      for (const Condition* condition : {&desire.goal, &desire.unless})
        if (*condition) follow(condition->rule->source.term[1], variable);
    }
    for (const Plan* plan : agent_.plans->plans_for(TriggerKind::Achieve, functor).plans()) {
      if (!plan->functor) continue;
      const PlanParts parts(plan->source.term);
      const Term& argument = parts.trigger[0][position];
      meet_constant(argument);
      for (const Term* part : {&parts.context, &parts.body}) follow(*part, argument);
    }
  }

  void visit(const Term& term, const Term& variable) {
    for (const Term& part : term.parts()) follow(part, variable);
    if (!term.is_structure()) return;
    for (std::size_t i = 0; i < term.arity(); ++i) {
      if (!term[i].identical(variable)) continue;
      if (!term.is_literal() || !followed_.emplace(term.functor().bits(), i).second) continue;
      if (const std::uint32_t* action = catalog_.actions.find(term.functor()))
        declared_.meet(catalog_.declarations->actions[*action].parameters[i].type);
      follow_belief(term.functor(), i);
      follow_goal(term.functor(), i);
    }
  }

  const Agent& agent_;
  const Catalog& catalog_;
  std::vector<std::pair<const Term*, const Term*>> pending_;
  std::set<std::pair<std::uint64_t, std::size_t>> followed_;
  Evidence declared_;
  Evidence constants_;
};

}  // namespace

std::vector<Parameter> parameters_of(const DesireDeclaration& desire, const Agent& agent) {
  std::vector<Parameter> parameters;
  for (std::size_t i = 0; i < desire.head.arity(); ++i) {
    const Term& argument = desire.head[i];
    const bool is_named = argument.is_variable() && desire.variables[argument.index()] != "_";
    parameters.push_back(
        {.name = is_named ? desire.variables[argument.index()] : fmt::format("Argument{}", i + 1),
         .type = TypeSearch(agent).run(desire.head.functor(), i),
         .is_out = desire.is_out[i]});
  }
  return parameters;
}

}  // namespace tenet::serve
