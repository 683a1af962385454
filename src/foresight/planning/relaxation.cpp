#include "foresight/planning/relaxation.hpp"

namespace tenet::planning {
namespace {

constexpr std::uint64_t max_effort = 3'000'000;
constexpr Work work_of_step = 60;

}  // namespace

Relaxation::Relaxation(const Situation& situation) {
  for (const Situation::Key& key : situation.keys)
    if (key.initial < Situation::absent && !situation.atoms[key.initial].is_stale)
      reach(situation, key.initial);
  has_grown_ = false;
}

void Relaxation::reach(const Situation& situation, AtomId atom) {
  is_reached_.resize(situation.atoms.size());
  if (is_reached_[atom]) return;
  is_reached_[atom] = has_grown_ = true;
  const Term& fact = situation.atoms[atom].fact;
  reached_.edit(fact.functor()).add(fact.args(), words.from_self, true);
}

void Relaxation::relax(Simulation& simulation, const Action& action, const Term& call,
                       RelaxedSolver& solver) {
  const ActionDeclaration& declaration = *action.declaration;
  const Domain& domain = simulation.situation.domain;
  const bool has_steady_cost =
      declaration.cost && !domain.can_change(uses_in_value(
                              {declaration.cost}, simulation.supposition.mind().society.builtins));
  const auto add_step = [&](std::span<const Term> solution, const std::vector<Need>& needs) {
    solver.count_step();
    Vector<Term> values(solution.begin(), solution.end());
    values.resize(declaration.variables.size());
    Simulation::suppose_results(action, call, values);
    Step step{needs, {}, {}, declaration.cost ? 0.0 : 1.0};
    try {
      if (const Term cost =
              has_steady_cost ? simulation.value_of(declaration.cost, values) : Term();
          cost.is_number() && cost.number() > 0 && cost.number() < unreachable)
        step.cost = cost.number();
      for (const auto& [literal, holds] : declaration.effects) {
        if (!domain.is_fluent(literal.functor())) continue;
        const Term fact = simulation.value_of(literal, values);
        if (holds && fact.is_open()) return;
        holds ? step.adds.push_back(simulation.atom_for(fact)) : step.removals.push_back(fact);
      }
    } catch (const StepError&) {
      return;  // It would really fail too.
    }
    for (const AtomId atom : step.adds) reach(simulation.situation, atom);
    steps_.push_back(std::move(step));
  };
  if (declaration.precondition)
    return solver.solve(declaration.precondition, call.args(), add_step);
  add_step(call.args(), {});
}

std::optional<Task> Relaxation::advance(Simulation& simulation, Candidates& candidates,
                                        Work& work) {
  const std::vector<Action>& actions = simulation.situation.domain.actions;
  RelaxedSolver solver(simulation, reached_);
  const auto generate = [&](const Condition& generator, const auto& found) {
    solver.solve(generator, {}, [&](auto values, const auto& /*needs*/) { found(values); });
  };
  std::optional<Task> task;
  try {
    if (next_action_ < actions.size()) {
      const std::size_t number = next_action_++;
      const auto calls = actions[number].obstacle.empty()
                             ? candidates.calls_of(simulation, number, generate)
                             : Vector<Term>();
      if (!calls) throw RelaxedSolver::Defeat();
      for (const Term& call : *calls) relax(simulation, actions[number], call, solver);
    } else if (std::exchange(has_grown_, false)) {
      next_action_ = 0;
      steps_.clear();
    } else {
      task = finish(simulation, solver);
      stage_ = Stage::Complete;
    }
  } catch (const RelaxedSolver::Defeat&) {
    stage_ = Stage::GivenUp;
  }
  work += (solver.steps() + 1) * work_of_step;
  effort_ += solver.steps() + 1;
  if (is_under_way() && effort_ > max_effort) stage_ = Stage::GivenUp;
  if (!is_under_way()) {
    steps_ = {};
    reached_ = {};
  }
  return task;
}

// Only what something needs becomes a fact. The first stands for the goal.
Task Relaxation::finish(Simulation& simulation, RelaxedSolver& solver) {
  const Situation& situation = simulation.situation;
  Task task{.goal = {0}};
  std::map<Need, FactId> numbers;
  facts_ = {no_id};
  const auto number_needs = [&](const std::vector<Need>& needs) {
    std::vector<FactId> facts;
    for (const Need need : needs) {
      const auto [entry, is_new] = numbers.try_emplace(need, facts_.size());
      if (is_new) facts_.push_back(need);
      facts.push_back(entry->second);
    }
    normalise(facts);
    return facts;
  };
  for (const Step& step : steps_)
    task.operators.push_back({number_needs(step.needs), {}, {}, step.cost});
  solver.solve(situation.domain.desire->goal, situation.domain.values,
               [&](auto /*values*/, const std::vector<Need>& needs) {
                 task.operators.push_back({number_needs(needs), {0}, {}, 0});
               });
  task.facts = static_cast<std::uint32_t>(facts_.size());

  // A fact goes when it is removed, or when another takes its key.
  BeliefBase unwanted;
  std::multimap<KeyId, AtomId> unwanted_by_key;
  for (const auto& [need, fact] : numbers) {
    if (need % 2 == 0) continue;
    const Situation::Atom& atom = situation.atoms[need / 2];
    unwanted.edit(atom.fact.functor()).add(atom.fact.args(), words.from_self, true);
    unwanted_by_key.emplace(atom.key, need / 2);
  }
  for (std::size_t i = 0; i < steps_.size(); ++i) {
    std::vector<FactId>& adds = task.operators[i].adds;
    const auto meet = [&](Need need) {
      if (const auto entry = numbers.find(need); entry != numbers.end())
        adds.push_back(entry->second);
    };
    for (const AtomId atom : steps_[i].adds) {
      meet(atom * 2);
      for (auto [other, end] = unwanted_by_key.equal_range(situation.atoms[atom].key); other != end;
           ++other, solver.count_step())
        if (other->second != atom) meet(other->second * 2 + 1);
    }
    for (const Term& pattern : steps_[i].removals) {
      const BeliefTable* table = unwanted.find(pattern.functor());
      for (auto scan = table != nullptr ? table->scan(pattern.args()) : BeliefTable::Scan();
           !scan.done(); solver.count_step())
        meet(simulation.atom_for(table->bare_literal(table->take(scan, pattern.args()))) * 2 + 1);
    }
    normalise(adds);
  }
  return task;
}

void Relaxation::list_facts(const Situation& situation, std::vector<FactId>& facts) const {
  facts.clear();
  for (FactId fact = 1; fact < facts_.size(); ++fact) {
    const AtomId atom = facts_[fact] / 2;
    if ((situation.keys[situation.atoms[atom].key].present == atom) == (facts_[fact] % 2 == 0))
      facts.push_back(fact);
  }
}

}  // namespace tenet::planning
