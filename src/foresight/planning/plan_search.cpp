#include "foresight/planning/plan_search.hpp"

#include <fmt/format.h>

#include "term/list.hpp"
#include "term/rewrite.hpp"

namespace tenet {
namespace {

using planning::Flaw;
using planning::MoveId;
using planning::Progress;
using planning::State;
using planning::work_of_action;

constexpr double default_budget = 4'000'000;  // In actions tried.
constexpr planning::Work work_of_stretch = 1000 * work_of_action;
constexpr planning::Work work_of_inference = 5;
constexpr std::size_t most_search_bytes = std::size_t{256} << 20;

struct TooManyCalls {
  std::string_view action;
};

}  // namespace

class PlanSearch::Explorer final : public planning::Space {
 public:
  Explorer(PlanSearch& search, Mind& mind) : simulation(search.situation_, mind), search_(search) {}

  std::vector<std::uint32_t> initial() const override { return {}; }

  bool is_goal(State state) override {
    enter(state);
    const Truth truth = simulation.goal_truth();
    charge_queries();
    if (truth == Truth::Unknown && !search_.notes_.contains(Flaw::Unknown))
      search_.notes_[Flaw::Unknown] =
          simulation.supposition.explain(search_.domain().desire->goal, search_.domain().values);
    return truth == Truth::True;
  }

  void expand(State state, const Successor& found) override {
    enter(state);
    if (simulation.is_dead_end()) return;
    const std::vector<planning::Action>& actions = search_.domain().actions;
    for (std::size_t number = 0; number < actions.size(); ++number) {
      if (!actions[number].obstacle.empty()) continue;
      for (const Term& call : calls_of(number)) try_call(actions[number], call, found);
    }
    charge_queries();
  }

  void list_facts(State state, std::vector<planning::FactId>& facts) override {
    enter(state);
    search_.relaxation_->list_facts(search_.situation_, facts);
  }

  // The cheapest come first, since the greedy search takes no other notice of costs.
  const std::vector<MoveId>& applicable(State state) override {
    std::vector<std::pair<double, MoveId>> by_cost;
    expand(state,
           [&](MoveId move, double cost, State /*after*/) { by_cost.emplace_back(cost, move); });
    std::ranges::sort(by_cost);
    moves_.clear();
    for (const auto& [cost, move] : by_cost) moves_.push_back(move);
    return moves_;
  }

  bool apply(MoveId move, std::vector<std::uint32_t>& state) override {
    enter(state);
    if (simulation.is_dead_end()) return false;
    const Term& call = search_.moves_[move];
    planning::Transition transition = simulation.apply(*search_.domain().find_action(call), call);
    work += work_of_action;
    if (transition.flaw == Flaw::None) state = std::move(transition.after);
    return transition.flaw == Flaw::None;
  }

  planning::Tuple operators_of(MoveId move) override {
    return search_.relaxation_->operators_of(search_.moves_[move]);
  }

  // A rule may do any amount of work for one answer.
  void charge_queries() {
    work += std::exchange(simulation.supposition.mind().nested_inferences, 0) * work_of_inference;
  }

  planning::Simulation simulation;

 private:
  void enter(State state) {
    work += work_of_action / 2 + state.size() * 4;
    simulation.enter(state);
    charge_queries();
  }

  Vector<Term> calls_of(std::size_t action) {
    const ActionDeclaration& declaration = *search_.domain().actions[action].declaration;
    const auto solve = [&](const Condition& generator, const auto& found) {
      const Vector<Term> unbound(declaration.variables.size());
      const std::uint32_t unknowns = search_.situation_.shadow.unknowns;
      const Truth truth = simulation.supposition.solve(generator, unbound, found);
      if (search_.situation_.shadow.unknowns == unknowns || search_.notes_.contains(Flaw::Unknown))
        return;
      search_.notes_[Flaw::Unknown] =
          fmt::format("{} requires more: {}", declaration.head.name(),
                      truth == Truth::True ? "some of what it reads is unknown"
                                           : simulation.supposition.explain(generator, unbound));
    };
    work += work_of_action / 3;
    auto calls = search_.candidates_->calls_of(simulation, action, solve);
    if (!calls) throw TooManyCalls{declaration.head.name()};
    return std::move(*calls);
  }

  void try_call(const planning::Action& action, const Term& call, const Successor& found) {
    work += work_of_action;
    const planning::Transition transition = simulation.apply(action, call);
    if (transition.flaw == Flaw::None) {
      const auto [move, is_new] = search_.move_numbers_.try_emplace(call, search_.moves_.size());
      if (is_new) search_.moves_.push_back(call);
      found(move->second, transition.cost, transition.after);
    } else if (transition.flaw >= Flaw::Unknown && !search_.notes_.contains(transition.flaw)) {
      std::string reason;
      simulation.apply(action, call, &reason);
      search_.notes_[transition.flaw] = fmt::format("{} {}", in_words(call), reason);
    }
  }

  PlanSearch& search_;
  std::vector<MoveId> moves_;
};

PlanSearch::PlanSearch(Mind& mind, const Instance& instance, const Term& left_out)
    : situation_(mind, instance, planning::Domain::Scope::ActionsThatHelp, left_out) {
  const Term& clause = domain().desire->plan_with;
  const double budget = clause.arity() > 0 ? std::min(clause[0].number(), 1e15) : default_budget;
  budget_ = static_cast<planning::Work>(budget) * work_of_action;
  Explorer explorer(*this, mind);
  candidates_.emplace(explorer.simulation);
  explorer.simulation.supposition.stop_borrowing();
  cheapest_.emplace(explorer, most_search_bytes);
}

// Most searches end in their first stretch. The others then share their time with the making of
// the heuristic, until that is done.
void PlanSearch::relax(Explorer& explorer) {
  if (work_ > 0 && !relaxation_) relaxation_.emplace(situation_);
  while (relaxation_ && relaxation_->is_under_way() && relaxing_work_ < work_ / 2 &&
         explorer.work < work_of_stretch) {
    const planning::Work before = explorer.work;
    relaxation_->advance(explorer.simulation, *candidates_, explorer.work);
    explorer.charge_queries();
    if (relaxation_->is_complete()) cheapest_->inform(explorer, relaxation_->task());
    relaxing_work_ += explorer.work - before;
  }
}

// If a cheapest plan is out of reach, the last quarter of the budget goes to finding any.
Progress PlanSearch::explore(Explorer& explorer, planning::Work work) {
  if (greedy_) return greedy_->advance(explorer, work);
  const Progress progress = cheapest_->advance(explorer, work);
  const bool is_out_of_reach = progress == Progress::OutOfMemory ||
                               (progress == Progress::Searching && work_ >= budget_ / 4 * 3);
  if (!is_out_of_reach || !relaxation_ || !relaxation_->is_complete()) return progress;
  cheapest_.reset();
  greedy_.emplace(explorer, relaxation_->task(), most_search_bytes);
  return Progress::Searching;
}

PlanSearch::Result PlanSearch::advance(Mind& mind, Vector<Term>& unknown) {
  if (!domain().obstacle.empty()) {
    account_ = "search cannot plan for it: its condition " + domain().obstacle;
    return Result::Impossible;
  }
  Explorer explorer(*this, mind);
  relax(explorer);
  Result result = Result::GivenUp;
  try {
    const planning::Work stretch = std::min(work_of_stretch, budget_);
    const planning::Work left = stretch - std::min(explorer.work, stretch);
    result = conclude(explorer, explore(explorer, std::max(left, stretch / 4)));
  } catch (const TooManyCalls& many) {
    account_ = fmt::format("search gave up: {} has more than {} calls to try in one state",
                           many.action, planning::Candidates::max_calls);
  }
  work_ += explorer.work;
  unknown = explorer.simulation.supposition.take_unknown_keys();
  return result;
}

PlanSearch::Result PlanSearch::conclude(Explorer& explorer, Progress progress) {
  if (progress == Progress::Solved) {
    write_plan(explorer.simulation);
    return Result::Found;
  }
  if (progress == Progress::OutOfMemory) {
    account_ = fmt::format("search gave up at its limit of {} MB", most_search_bytes >> 20);
  } else if (progress == Progress::Unsolvable) {
    account_ = domain().actions.empty() ? "no declared action ensures anything that it depends on"
                                        : "search found that no sequence of actions achieves it";
  } else if (work_ + explorer.work >= budget_) {
    account_ = fmt::format("search used up its budget of {}", budget_ / work_of_action);
  } else {
    return Result::Searching;
  }
  for (const planning::Action& action : domain().actions)
    if (!action.obstacle.empty())
      account_ += fmt::format("; {} is left out, because it {}", action.declaration->head.name(),
                              action.obstacle);
  for (const auto& [flaw, note] : notes_) account_ += "; " + note;
  if (!candidates_->caveat.empty()) account_ += "; " + candidates_->caveat;
  return progress == Progress::Unsolvable ? Result::Impossible : Result::GivenUp;
}

// Where a step is given what an earlier one returns, the two get one variable.
void PlanSearch::write_plan(planning::Simulation& simulation) {
  struct Linking : RewritePolicy {
    static bool affects(const Term& term) { return term.has_parts(); }
    void finish(Term& compound, Quoting /*quoting*/) const {
      if (const auto result = variables->find(compound); result != variables->end())
        compound = result->second;
    }
    const std::map<Term, Term, TermLess>* variables;
  };
  std::map<Term, Term, TermLess> variables;
  std::uint32_t results = 0;
  ListBuilder steps;
  double cost = 0;
  simulation.enter({});
  for (const MoveId move : greedy_ ? greedy_->plan() : cheapest_->plan()) {
    const Term& call = moves_[move];
    const planning::Transition transition = simulation.apply(*domain().find_action(call), call);
    Stack<Term, 8> args;
    for (const Term& argument : call.args())
      args.push(argument.is_variable() ? Term::variable(results++)
                                       : rewrite(argument, Linking{{}, &variables}));
    for (std::uint32_t i = 0; i < call.arity(); ++i)
      if (call[i].is_variable() && planning::Simulation::is_supposed_result(transition.values[i]))
        variables[transition.values[i]] = args[i];
    steps.add(Term::structure(call.functor(), args.from(0)));
    cost += transition.cost;
    simulation.enter(transition.after);
  }
  steps_ = steps.finish();
  const bool has_tried_all =
      candidates_->caveat.empty() && !notes_.contains(Flaw::Unforeseeable) &&
      std::ranges::all_of(domain().actions, &std::string::empty, &planning::Action::obstacle);
  const std::string_view kind = greedy_         ? "a plan that may not be the cheapest"
                                : has_tried_all ? "a cheapest plan"
                                                : "the cheapest plan that it could try";
  account_ = fmt::format("search found {}, at a cost of {:.15g}", kind, cost);
}

}  // namespace tenet
