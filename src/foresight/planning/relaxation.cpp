#include "foresight/planning/relaxation.hpp"

namespace tenet::planning {
namespace {

// In steps of the solver: after the first it blurs what it can, and after the second it gives up.
constexpr std::uint64_t patience = 500'000;
constexpr std::uint64_t max_effort = 3'000'000;
constexpr Work work_of_step = 60;

}  // namespace

Relaxation::Relaxation(const Situation& situation) {
  for (const Situation::Key& key : situation.keys)
    if (key.initial < Situation::absent && !situation.atoms[key.initial].is_stale)
      reach(situation, key.initial);
  grown_in_ = {};
  begin_pass();
}

void Relaxation::reach(const Situation& situation, AtomId atom) {
  is_reached_.resize(situation.atoms.size());
  if (is_reached_[atom]) return;
  is_reached_[atom] = needs_another_pass_ = true;
  const Term& fact = situation.atoms[atom].fact;
  reach_.facts.edit(fact.functor()).add(fact.args(), words.from_self, true);
  const auto can_be_made = [](const Term& value) { return value.is_number() || value.has_parts(); };
  if (std::ranges::any_of(fact.args(), can_be_made)) grown_in_[fact.functor()] = pass_;
}

void Relaxation::begin_pass() {
  ++pass_;
  next_action_ = 0;
  needs_another_pass_ = false;
  steps_.clear();
  reach_.conjunctions = {};
}

// False if there is nothing to blur.
bool Relaxation::blur_what_grows() {
  const std::size_t before = reach_.blurred.size();
  for (const auto& [functor, pass] : grown_in_)
    if (pass + 1 >= pass_) reach_.blurred[functor] = true;
  if (reach_.blurred.size() == before) return false;
  effort_ = 0;
  begin_pass();
  return true;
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
    const bool has_vague_value =
        std::ranges::any_of(values, [](const Term& value) { return value && is_vague(value); });
    const auto can_tell = [&](const Term& expression) {
      return !has_vague_value || !is_vague(Supposition::substituted(expression, values));
    };
    Step step{call, needs, {}, {}, declaration.cost ? 0.0 : 1.0};
    try {
      if (has_steady_cost && can_tell(declaration.cost))
        if (const Term cost = simulation.value_of(declaration.cost, values);
            cost.is_number() && cost.number() > 0 && cost.number() < unreachable)
          step.cost = cost.number();
      for (const auto& [literal, holds] : declaration.effects) {
        if (!domain.is_fluent(literal.functor()) || reach_.is_blurred(literal.functor())) continue;
        if (!can_tell(literal)) {
          reach_.blurred[literal.functor()] = needs_another_pass_ = true;
          continue;
        }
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

void Relaxation::advance(Simulation& simulation, Candidates& candidates, Work& work) {
  const std::vector<Action>& actions = simulation.situation.domain.actions;
  RelaxedSolver solver(simulation, reach_);
  const auto generate = [&](const Condition& generator, const auto& found) {
    solver.solve(generator, {}, [&](auto values, const auto& /*needs*/) { found(values); });
  };
  try {
    if (next_action_ < actions.size()) {
      const std::size_t number = next_action_++;
      const auto calls = actions[number].obstacle.empty()
                             ? candidates.calls_of(simulation, number, generate)
                             : Vector<Term>();
      if (!calls) throw RelaxedSolver::Defeat();
      for (const Term& call : *calls) relax(simulation, actions[number], call, solver);
    } else if (needs_another_pass_) {
      begin_pass();
    } else {
      finish(simulation, solver);
    }
  } catch (const RelaxedSolver::Defeat&) {
    if (!blur_what_grows()) stage_ = Stage::GivenUp;
  }
  work += (solver.steps() + 1) * work_of_step;
  effort_ += solver.steps() + 1;
  if (is_under_way() && effort_ > patience && !blur_what_grows() && effort_ > max_effort)
    stage_ = Stage::GivenUp;
  if (!is_under_way()) {
    steps_ = {};
    reach_ = {};
  }
}

// Only what something needs becomes a fact. The first stands for the goal. Each step is the
// operator of the same number, and those after them cost nothing.
void Relaxation::finish(Simulation& simulation, RelaxedSolver& solver) {
  const Domain& domain = simulation.situation.domain;
  Task task{.facts = 1, .goal = {0}};
  std::map<Need, FactId> numbers;
  std::vector<Need> undefined;
  const auto add_operator = [&](const std::vector<Need>& needs, std::vector<FactId> adds,
                                double cost) {
    Operator op{.adds = std::move(adds), .cost = cost};
    for (const Need need : needs) {
      const auto [entry, is_new] = numbers.try_emplace(need, task.facts);
      if (is_new) ++task.facts;
      if (is_new && need.is_conjunction()) undefined.push_back(need);
      op.needs.push_back(entry->second);
    }
    normalise(op.needs);
    task.operators.push_back(std::move(op));
  };
  for (const Step& step : steps_) add_operator(step.needs, {}, step.cost);
  solver.solve(domain.desire->goal, domain.values,
               [&](auto /*values*/, const auto& needs) { add_operator(needs, {0}, 0); });
  while (!undefined.empty()) {
    const Need need = undefined.back();
    undefined.pop_back();
    const std::vector<Need> parts = reach_.conjunctions.parts_of(need);
    if (!need.is_negative()) add_operator(parts, {numbers.at(need)}, 0);
    for (const Need part : parts)
      if (need.is_negative()) add_operator({!part}, {numbers.at(need)}, 0);
  }
  std::erase_if(numbers, [](const auto& each) { return each.first.is_conjunction(); });
  add_effects(simulation, solver, numbers, task);

  atoms_.assign(numbers.begin(), numbers.end());
  for (MoveId move = 0; move < steps_.size(); ++move) operators_[steps_[move].call].push_back(move);
  task_ = std::make_shared<Task>(std::move(task));
  stage_ = Stage::Complete;
}

// A fact goes when it is removed, or when another takes its key.
void Relaxation::add_effects(Simulation& simulation, RelaxedSolver& solver,
                             const std::map<Need, FactId>& numbers, Task& task) const {
  const Situation& situation = simulation.situation;
  BeliefBase unwanted;
  std::multimap<KeyId, AtomId> unwanted_by_key;
  for (const auto& [need, fact] : numbers) {
    if (!need.is_negative()) continue;
    const Situation::Atom& atom = situation.atoms[need.number()];
    unwanted.edit(atom.fact.functor()).add(atom.fact.args(), words.from_self, true);
    unwanted_by_key.emplace(atom.key, need.number());
  }
  for (std::size_t i = 0; i < steps_.size(); ++i) {
    std::vector<FactId>& adds = task.operators[i].adds;
    const auto meet = [&](Need need) {
      if (const auto entry = numbers.find(need); entry != numbers.end())
        adds.push_back(entry->second);
    };
    for (const AtomId atom : steps_[i].adds) {
      meet(Need::of_atom(atom));
      for (auto [other, end] = unwanted_by_key.equal_range(situation.atoms[atom].key); other != end;
           ++other, solver.count_step())
        if (other->second != atom) meet(!Need::of_atom(other->second));
    }
    for (const Term& pattern : steps_[i].removals) {
      const BeliefTable* table = unwanted.find(pattern.functor());
      for (auto scan = table != nullptr ? table->scan(pattern.args()) : BeliefTable::Scan();
           !scan.done(); solver.count_step())
        meet(!Need::of_atom(
            simulation.atom_for(table->bare_literal(table->take(scan, pattern.args())))));
    }
    normalise(adds);
  }
}

void Relaxation::list_facts(const Situation& situation, std::vector<FactId>& facts) const {
  facts.clear();
  for (const auto& [need, fact] : atoms_) {
    const AtomId atom = need.number();
    if ((situation.keys[situation.atoms[atom].key].present == atom) != need.is_negative())
      facts.push_back(fact);
  }
}

Tuple Relaxation::operators_of(const Term& call) const {
  const auto entry = operators_.find(call);
  return entry != operators_.end() ? Tuple(entry->second) : Tuple();
}

}  // namespace tenet::planning
