// Each atom that is reached is joined once with those before it, through the conditions that it
// matches. So the work follows the actions that can apply, and not all that could be written down.
#include "pddl/grounding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>

#include "pddl/expression.hpp"

namespace tenet::pddl {
namespace {

using planning::FactId;
using planning::no_id;
using planning::Tuple;
using planning::TupleTable;
using Objects = std::vector<std::uint32_t>;  // For an action's parameters: `no_id` while unbound.

constexpr std::uint32_t max_actions = 3'000'000;

class Grounder {
 public:
  Grounder(const Model& model, const std::function<void()>& pause)
      : model_(model), pause_(pause), is_fluent_(model.symbols), triggers_(model.symbols) {
    for (const Schema& schema : model.schemas) {
      for (const Atom& atom : schema.effect.positive) is_fluent_[atom.symbol] = true;
      for (const Atom& atom : schema.effect.negative) is_fluent_[atom.symbol] = true;
      for (const Atom& atom : schema.precondition.positive)
        triggers_[atom.symbol].emplace_back(&schema, &atom);
    }
    for (const auto& [call, value] : model.values)
      if (calls_.insert(tuple_of(call, {})).second) values_.push_back(value);
    for (std::uint32_t object = 0; object < model.objects.size(); ++object)
      atoms_.insert(std::array{equality, object, object});
    for (const Atom& atom : model.initial) atoms_.insert(tuple_of(atom, {}));
    initial_atoms_ = atoms_.size();
  }

  Grounding run() {
    for (const Schema& schema : model_.schemas)
      if (schema.precondition.positive.empty())
        bind_the_rest(schema, Objects(schema.parameters.size(), no_id));
    while (taken_ < atoms_.size()) take_next_atom();
    make_task();
    result_.action_of = planning::simplify(result_.task);
    return std::move(result_);
  }

 private:
  static std::uint32_t value_of(const Argument& argument, Tuple objects) {
    return argument.is_parameter ? objects[argument.index] : argument.index;
  }

  // It lasts until the next call.
  Tuple tuple_of(const Atom& atom, Tuple objects) {
    tuple_.assign(1, atom.symbol);
    for (const Argument& argument : atom.arguments) tuple_.push_back(value_of(argument, objects));
    return tuple_;
  }

  void count_step() {
    if (++steps_ % 65'536 == 0) pause_();
  }

  void file_under(Tuple key) {
    const auto [list, is_new] = index_keys_.insert(key);
    if (is_new) index_.emplace_back();
    index_[list].push_back(taken_);
  }

  const std::vector<std::uint32_t>& filed_under(Tuple key) const {
    const std::uint32_t list = index_keys_.find(key);
    return list != no_id ? index_[list] : none_;
  }

  void take_next_atom() {
    const Tuple atom = atoms_[taken_];
    const std::uint32_t symbol = atom[0];
    file_under(atom.first(1));
    for (std::uint32_t i = 1; i < atom.size(); ++i) file_under(std::array{symbol, i, atom[i]});
    const std::uint32_t id = taken_++;
    for (const auto& [schema, condition] : triggers_[symbol])
      if (Objects objects(schema->parameters.size(), no_id);
          match(*schema, *condition, id, objects))
        join(*schema, objects);
  }

  bool match(const Schema& schema, const Atom& condition, std::uint32_t atom, Objects& objects) {
    count_step();
    const std::uint32_t* object = atoms_[atom].data();
    for (const Argument& argument : condition.arguments) {
      const std::uint32_t wanted = value_of(argument, objects);
      if (*++object == wanted) continue;
      if (wanted != no_id ||
          !std::ranges::binary_search(schema.parameters[argument.index], *object))
        return false;
      objects[argument.index] = *object;
    }
    return true;
  }

  // Goes on with the condition that the fewest atoms could match.
  void join(const Schema& schema, const Objects& objects) {
    const Atom* next = nullptr;
    const std::vector<std::uint32_t>* candidates = nullptr;
    for (const Atom& condition : schema.precondition.positive) {
      const Tuple pattern = tuple_of(condition, objects);
      if (std::ranges::count(pattern, no_id) == 0) {
        if (atoms_.find(pattern) >= taken_) return;
        continue;
      }
      for (std::uint32_t i = 0; i < pattern.size(); ++i) {
        if (pattern[i] == no_id) continue;
        const std::vector<std::uint32_t>& filed =
            i == 0 ? filed_under(pattern.first(1))
                   : filed_under(std::array{pattern[0], i, pattern[i]});
        if (candidates != nullptr && filed.size() >= candidates->size()) continue;
        candidates = &filed;
        next = &condition;
      }
    }
    if (next == nullptr) return bind_the_rest(schema, objects);
    Objects extended;
    for (const std::uint32_t atom : *candidates)
      if (match(schema, *next, atom, extended = objects)) join(schema, extended);
  }

  void bind_the_rest(const Schema& schema, Objects objects) {
    count_step();
    const auto unbound = std::ranges::find(objects, no_id);
    if (unbound == objects.end()) return add_action(schema, std::move(objects));
    for (const std::uint32_t object : schema.parameters[unbound - objects.begin()]) {
      *unbound = object;
      bind_the_rest(schema, objects);
    }
  }

  // Nothing if a function has no value there, which makes the action inapplicable.
  std::optional<double> cost_of(const Schema& schema, Tuple objects) {
    if (!model_.has_metric) return 1;
    double cost = schema.cost;
    for (const Atom& call : schema.further_costs) {
      const std::uint32_t value = calls_.find(tuple_of(call, objects));
      if (value == no_id) return std::nullopt;
      cost += values_[value];
    }
    return cost;
  }

  void add_action(const Schema& schema, Objects objects) {
    for (const Atom& atom : schema.precondition.negative)
      if (!is_fluent_[atom.symbol] && atoms_.find(tuple_of(atom, objects)) != no_id) return;
    if (!cost_of(schema, objects)) return;
    objects.insert(objects.begin(), static_cast<std::uint32_t>(&schema - model_.schemas.data()));
    if (!result_.actions.insert(objects).second) return;
    if (result_.actions.size() > max_actions)
      refuse(schema.span,
             fmt::format("with this one, the actions pass the limit of {} instances", max_actions));
    for (const Atom& atom : schema.effect.positive)
      atoms_.insert(tuple_of(atom, Tuple(objects).subspan(1)));
  }

  // Those that were never reached are left out.
  std::vector<FactId> facts_of(const std::vector<Atom>& atoms, Tuple objects) {
    std::vector<FactId> facts;
    facts.reserve(atoms.size());
    for (const Atom& atom : atoms) facts.push_back(atoms_.find(tuple_of(atom, objects)));
    std::erase(facts, no_id);
    planning::normalise(facts);
    return facts;
  }

  // That an atom is false is a fact of its own.
  FactId opposite_of(FactId fact) const { return fact + atoms_.size(); }

  std::vector<FactId> needs_of(const Literals& condition, Tuple objects) {
    std::vector<FactId> needs = facts_of(condition.positive, objects);
    for (const FactId fact : facts_of(condition.negative, objects)) {
      is_negated_[fact] = true;
      needs.push_back(opposite_of(fact));
    }
    return needs;
  }

  void make_task() {
    planning::Task& task = result_.task;
    for (const Atom& atom : model_.goal.positive) atoms_.insert(tuple_of(atom, {}));
    task.facts = atoms_.size() * 2;
    is_negated_.resize(atoms_.size());
    task.goal = needs_of(model_.goal, {});
    for (std::uint32_t action = 0; action < result_.actions.size(); ++action) {
      count_step();
      const Schema& schema = model_.schemas[result_.actions[action][0]];
      const Tuple objects = result_.actions[action].subspan(1);
      planning::Operator op{needs_of(schema.precondition, objects),
                            facts_of(schema.effect.positive, objects),
                            facts_of(schema.effect.negative, objects), *cost_of(schema, objects)};
      std::erase_if(op.deletes, [&](FactId id) { return std::ranges::binary_search(op.adds, id); });
      task.operators.push_back(std::move(op));
    }
    for (planning::Operator& op : task.operators) {
      const std::size_t adds = op.adds.size();
      for (const FactId fact : op.deletes)
        if (is_negated_[fact]) op.adds.push_back(opposite_of(fact));
      for (const FactId fact : std::span(op.adds).first(adds))
        if (is_negated_[fact]) op.deletes.push_back(opposite_of(fact));
    }
    for (FactId fact = 0; fact < atoms_.size(); ++fact)
      task.initial.push_back(fact < initial_atoms_ ? fact : opposite_of(fact));
  }

  const Model& model_;
  const std::function<void()>& pause_;
  std::vector<bool> is_fluent_;
  std::vector<std::vector<std::pair<const Schema*, const Atom*>>> triggers_;  // By predicate.
  TupleTable calls_;
  std::vector<double> values_;

  TupleTable atoms_;  // Each is its predicate, and then its objects.
  std::uint32_t initial_atoms_ = 0;
  std::uint32_t taken_ = 0;  // Only the atoms before this one are in the index.
  // A key is a predicate, alone or with a position and the object there.
  TupleTable index_keys_;
  std::vector<std::vector<std::uint32_t>> index_;
  const std::vector<std::uint32_t> none_;
  std::vector<bool> is_negated_;
  std::vector<std::uint32_t> tuple_;
  std::uint64_t steps_ = 0;
  Grounding result_;
};

}  // namespace

std::string Grounding::name_of(planning::MoveId move, const Model& model) const {
  const Tuple action = actions[action_of[move]];
  std::string text = "(" + model.schemas[action[0]].name;
  for (const std::uint32_t object : action.subspan(1)) text += " " + model.objects[object];
  return text + ")";
}

Grounding ground(const Model& model, const std::function<void()>& pause) {
  return Grounder(model, pause).run();
}

}  // namespace tenet::pddl
