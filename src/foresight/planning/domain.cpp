#include "foresight/planning/domain.hpp"

#include <fmt/format.h>

#include "compile/dependencies.hpp"
#include "mind/declared/supposition.hpp"
#include "term/literal.hpp"

namespace tenet::planning {
namespace {

bool may_forbid(const DesireDeclaration& norm, const ActionDeclaration& action) {
  return std::ranges::any_of(norm.forbidden, [&](const Term& pattern) {
    return pattern.name() == action.head.name() && pattern.arity() == action.head.arity();
  });
}

// A result of another type can be taken for a value that has not been seen before.
bool is_told_apart_by_value(const Type& type) {
  using enum Type::Kind;
  return type.kind != Atom && type.kind != String && type.kind != Any;
}

}  // namespace

Term formula_of(const View& view) {
  std::vector<Term> parts;
  parts.reserve(view.stages.size());
  for (const View::Stage& stage : view.stages) parts.push_back(formula_of(stage.condition));
  return conjunction(parts);
}

Term Action::call(std::span<const Term> values) const {
  Stack<Term, 8> args;
  std::uint32_t results = 0;
  for (std::size_t i = 0; i < declaration->parameters.size(); ++i)
    args.push(declaration->parameters[i].is_out ? Term::variable(results++) : values[i]);
  return Term::structure(declaration->head.functor(), args.from(0));
}

VariableSet Action::inputs() const {
  VariableSet variables;
  for (std::uint32_t i = 0; i < declaration->parameters.size(); ++i)
    if (!declaration->parameters[i].is_out) variables.insert(i);
  return variables;
}

Domain::Domain(Mind& mind, const Instance& instance, Scope scope)
    : catalog(mind.agent.deliberation->catalog),
      desire(&catalog->declarations->desires[instance.desire]),
      values(Supposition::values_of(mind, instance)),
      builtins_(&mind.society.builtins) {
  const std::vector<ActionDeclaration>& declared = catalog->declarations->actions;
  std::vector<Reading> all(declared.size() + 1);
  for (std::size_t i = 0; i < declared.size(); ++i) all[i] = reads_of(declared[i]);
  Reading& goal = all.back();
  for (const Condition* condition : {&desire->goal, &desire->unless})
    if (*condition) note_formula(Supposition::substituted(formula_of(*condition), values), goal);

  for (const Reading& reads : all)
    for (const Term& functor : reads.predicates) survey(mind, functor);
  for (const ActionDeclaration& action : declared) {
    for (const ActionDeclaration::Effect& effect : action.effects) {
      survey(mind, effect.literal.functor());
      known_[effect.literal.functor()].is_effect = true;
    }
  }
  if (std::ranges::any_of(all, &Reading::is_anything) ||
      std::ranges::any_of(known_, [](const auto& each) { return each.value.reads.is_anything; })) {
    for (const auto& entry : mind.agent.beliefs.tables()) survey(mind, entry.key);
    for (const auto& entry : catalog->predicates) survey(mind, entry.key);
  }
  spread_changes();

  obstacle = obstacle_in(goal);
  want(goal);
  std::vector<bool> is_taken(declared.size());
  const auto is_wanted = [this](const ActionDeclaration::Effect& effect) {
    return known_.find(effect.literal.functor())->is_wanted;
  };
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (std::size_t i = 0; i < declared.size(); ++i) {
      if (is_taken[i] ||
          (scope == Scope::ActionsThatHelp && std::ranges::none_of(declared[i].effects, is_wanted)))
        continue;
      is_taken[i] = has_grown = true;
      take(declared[i], all[i]);
    }
  }
  std::ranges::sort(actions, {}, &Action::declaration);
  for (const BeliefDeclaration& belief : catalog->declarations->beliefs)
    can_be_unknown |= (belief.stale_after || belief.refresh) &&
                      std::ranges::count(predicates, belief.head.functor()) > 0;
}

void Domain::note_uses(const std::vector<Use>& uses, Reading& reads) {
  for (const Use& use : uses) {
    const Term& term = use.place.term;
    if (use.predicate) reads.predicates.push_back(use.predicate);
    if (use.predicate && !term.annotations().is_nil()) reads.annotated.push_back(use.predicate);
    const bool is_clock = use.builtin != nullptr && use.builtin->name == ".after";
    const bool takes_query = use.builtin != nullptr && use.builtin->reads != Reads::Arguments &&
                             !is_clock && term.arity() > 0 && term[0].is_variable() &&
                             !use.builtin->has(Builtin::Collects);
    reads.is_anything |= (!use.predicate && use.builtin == nullptr) || takes_query;
    reads.is_timed |= is_clock;
  }
}

void Domain::note_formula(const Term& formula, Reading& reads) const {
  note_uses(uses_in_formula({formula}, *builtins_), reads);
}

void Domain::note_views(const std::vector<View>& views, Reading& reads) const {
  for (const View& view : views) note_formula(formula_of(view), reads);
}

Domain::Reading Domain::reads_of(const ActionDeclaration& action) const {
  Reading reads;
  if (action.precondition) note_formula(formula_of(action.precondition), reads);
  if (action.cost) note_uses(uses_in_value({action.cost}, *builtins_), reads);
  for (const ActionDeclaration::Effect& effect : action.effects)
    note_uses(uses_in_value({effect.literal}, *builtins_), reads);
  for (const std::uint32_t number : catalog->prohibitions) {
    const DesireDeclaration& norm = catalog->declarations->desires[number];
    if (!may_forbid(norm, action)) continue;
    note_views(norm.when, reads);
    if (norm.exception) note_formula(formula_of(norm.exception), reads);
    reads.is_timed |= norm.deadline.has_value();
  }
  return reads;
}

void Domain::survey(Mind& mind, const Term& functor) {
  for (std::vector<Term> pending{functor}; !pending.empty();) {
    const Term next = std::move(pending.back());
    pending.pop_back();
    if (known_.find(next) != nullptr) continue;
    Predicate& predicate = known_[next];
    const BeliefTable* table = mind.agent.beliefs.find(next);
    for (Row row = table != nullptr && table->has_open_rows() ? table->first() : no_row;
         row != no_row; row = table->next(row)) {
      const BeliefTable::Entry& entry = table->entry(row);
      if (entry.rule != nullptr) {
        note_uses(uses_in_value({entry.rule->head()}, *builtins_), predicate.reads);
        note_formula(entry.rule->source.term[1], predicate.reads);
      }
      predicate.has_open_facts |= entry.rule == nullptr && entry.is_open;
    }
    if (const auto* declared = catalog->predicates.find(next);
        declared != nullptr && declared->belief == nullptr) {
      const Derivation& derivation = catalog->declarations->derivations[declared->index];
      note_views(derivation.views, predicate.reads);
      predicate.is_delay = derivation.delay.has_value();
    }
    pending.insert(pending.end(), predicate.reads.predicates.begin(),
                   predicate.reads.predicates.end());
  }
}

void Domain::spread_changes() {
  const auto changes = [this](const Term& functor) { return can_change(functor); };
  for (bool has_spread = true; std::exchange(has_spread, false);) {
    for (auto& [functor, predicate] : known_) {
      if (predicate.can_change) continue;
      predicate.can_change = predicate.is_effect || predicate.reads.is_anything ||
                             std::ranges::any_of(predicate.reads.predicates, changes);
      has_spread |= predicate.can_change;
    }
  }
}

std::vector<const Domain::Reading*> Domain::closure(const Reading& reads) const {
  std::vector<const Reading*> found{&reads};
  SymbolMap<bool> is_seen;
  const auto visit = [&](const Term& functor) {
    if (!std::exchange(is_seen[functor], true)) found.push_back(&known_.find(functor)->reads);
  };
  // NOLINTNEXTLINE(modernize-loop-convert): it grows meanwhile.
  for (std::size_t i = 0; i < found.size(); ++i) {
    std::ranges::for_each(found[i]->predicates, visit);
    if (found[i]->is_anything)
      for (const auto& entry : known_) visit(entry.key);
  }
  return found;
}

std::string Domain::obstacle_in(const Reading& reads) const {
  for (const Reading* each : closure(reads)) {
    for (const Term& functor : each->annotated)
      if (known_.find(functor)->is_effect)
        return fmt::format("depends on the annotations of {}, which actions change",
                           predicate_text(functor));
    for (const Term& functor : each->predicates) {
      const Predicate& predicate = *known_.find(functor);
      if (predicate.is_delay && predicate.can_change)
        return fmt::format("depends on {}, and a plan cannot wait", predicate_text(functor));
      if (predicate.is_effect && predicate.has_open_facts)
        return fmt::format("depends on {}, which has a fact with a variable",
                           predicate_text(functor));
    }
  }
  return "";
}

std::string Domain::obstacle_in_effects(const ActionDeclaration& action) const {
  for (const auto& [literal, holds] : action.effects) {
    const Catalog::Predicate* declared = catalog->predicates.find(literal.functor());
    if (declared != nullptr && declared->belief == nullptr)
      return fmt::format("ensures {}, which is derived", predicate_text(literal));
    if (!holds && !literal.annotations().is_nil())
      return fmt::format("removes {} by its annotations", predicate_text(literal));
    if (can_change(uses_in_value({literal}, *builtins_)))
      return "queries beliefs in 'ensures'; do that in 'requires'";
    for (const Located& variable : variables_in({literal})) {
      if (variable.term.index() >= action.parameters.size() || action.via.name() == "model")
        continue;
      const Parameter& parameter = action.parameters[variable.term.index()];
      if (parameter.is_out && is_told_apart_by_value(parameter.type))
        return fmt::format("ensures something of {}, which is not known until it has run",
                           parameter.name);
    }
  }
  return "";
}

void Domain::want(const Reading& reads) {
  const auto add = [this](const Term& functor) {
    if (!std::exchange(known_[functor].is_wanted, true)) predicates.push_back(functor);
  };
  for (const Reading* each : closure(reads)) {
    depends_on_time |= each->is_timed;
    std::ranges::for_each(each->predicates, add);
    if (each->is_anything)
      for (const auto& entry : known_) add(entry.key);
  }
}

void Domain::take(const ActionDeclaration& declaration, const Reading& reads) {
  Action& action = actions.emplace_back();
  action.declaration = &declaration;
  action.obstacle = obstacle_in(reads);
  if (action.obstacle.empty()) action.obstacle = obstacle_in_effects(declaration);
  if (!action.obstacle.empty()) return;
  want(reads);
  for (const std::uint32_t number : catalog->prohibitions)
    if (may_forbid(catalog->declarations->desires[number], declaration) &&
        std::ranges::count(prohibitions, number) == 0)
      prohibitions.push_back(number);

  VariableSet bound = action.inputs();
  const auto has_only_inputs = [&](const ActionDeclaration::Effect& effect) {
    return std::ranges::all_of(variables_in({effect.literal}), [&](const Located& variable) {
      return bound.contains(variable.term.index());
    });
  };
  if (!declaration.precondition || std::ranges::all_of(declaration.effects, has_only_inputs))
    return;
  for (const Located& conjunct : flatten({formula_of(declaration.precondition)}, Connective::And)) {
    const VariableSet before = bound;
    add_bound(conjunct.term, *builtins_, bound);
    if (can_change(uses_in_formula(conjunct, *builtins_)))
      std::ranges::set_difference(bound, before, std::back_inserter(action.unordered));
  }
}

const Action* Domain::find_action(const Term& call) const {
  const auto found = std::ranges::find_if(
      actions, [&](const Action& action) { return action.declaration->head.has(call.functor()); });
  return found != actions.end() ? &*found : nullptr;
}

bool Domain::is_fluent(const Term& functor) const {
  const Predicate* predicate = known_.find(functor);
  return predicate != nullptr && predicate->is_effect && predicate->is_wanted;
}

bool Domain::can_change(const Term& functor) const {
  const Predicate* predicate = known_.find(functor);
  return predicate != nullptr && predicate->can_change;
}

bool Domain::can_change(const std::vector<Use>& uses) const {
  Reading reads;
  note_uses(uses, reads);
  return reads.is_anything || std::ranges::any_of(reads.predicates, [this](const Term& each) {
           return can_change(each);
         });
}

}  // namespace tenet::planning
