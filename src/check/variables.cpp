#include "check/variables.hpp"

#include <fmt/core.h>

#include "check/predicates.hpp"
#include "check/walker.hpp"

namespace tenet::checker {
namespace {

// Each suggestion compares with every name in the clause.
constexpr std::size_t most_suggestions = 10;

// A variable counts as bound once any path may have bound it.
class VariableCheck final : public Walker {
 public:
  explicit VariableCheck(const Clause& clause) : Walker(clause), states_(clause.variables.size()) {}

  void report(Problems& problems) {
    if (unbound_uses_.empty()) return;
    std::vector<std::string_view> bound_names;
    for (std::size_t i = 0; i < states_.size(); ++i)
      if (states_[i].is_ever_bound) bound_names.emplace_back(clause().variables[i]);

    std::size_t suggestions = 0;
    for (const Use& use : unbound_uses_) {
      State& state = states_[use.variable];
      if (state.is_reported || (state.is_ever_bound && use.need != Need::Now)) continue;
      const std::string& name = clause().variables[use.variable];
      Problem problem{Problem::Severity::Warning, "unbound-variable", use.span};
      if (state.is_ever_bound) {
        problem.message = name + " has no value here";
        problem.help = use.was_bound
                           ? "what a loop, a 'not' or a collecting query binds is lost at its end"
                           : "it is bound only later";
      } else {
        const auto meant =
            suggestions++ < most_suggestions ? nearest_name(name, bound_names) : std::nullopt;
        if (use.need == Need::Usually && !(meant && looks_like_slip(name, *meant))) continue;
        problem.message = name + " is never bound";
        if (meant) problem.help = fmt::format("did you mean {}?", *meant);
      }
      state.is_reported = true;
      problems.push_back(std::move(problem));
    }
  }

 private:
  struct State {
    bool is_bound = false;
    bool is_ever_bound = false;
    bool is_reported = false;
  };
  struct Use {
    std::uint32_t variable;
    Need need;
    bool was_bound;
    Span span;
  };

  void on_variable(const Located& variable, Need need) override {
    const std::uint32_t index = variable.term.index();
    if (index >= states_.size() || states_[index].is_bound) return;
    if (need == Need::Nothing) {
      states_[index].is_bound = states_[index].is_ever_bound = true;
      trail_.push_back(index);
    } else if (!clause().variables[index].starts_with('_')) {
      unbound_uses_.push_back({index, need, states_[index].is_ever_bound, span(variable)});
    }
  }

  // A variable in quoted code may be bound by matching that code, whatever its scope there.
  void on_scope_begin() override {
    if (!is_quoted()) scopes_.push_back(trail_.size());
  }
  void on_scope_end() override {
    if (is_quoted()) return;
    for (; trail_.size() > scopes_.back(); trail_.pop_back())
      states_[trail_.back()].is_bound = false;
    scopes_.pop_back();
  }

  std::vector<State> states_;
  std::vector<std::uint32_t> trail_;
  std::vector<std::size_t> scopes_;
  std::vector<Use> unbound_uses_;
};

}  // namespace

void check_variables(const Unit& unit, Problems& problems) {
  const auto check = [&](const std::vector<Clause>& clauses, void (Walker::*walk)()) {
    for (const Clause& clause : clauses) {
      if (clause.variables.empty()) continue;
      VariableCheck variables(clause);
      (variables.*walk)();
      variables.report(problems);
    }
  };
  check(unit.declarations, &Walker::walk_declaration);
  check(unit.beliefs, &Walker::walk_belief);
  check(unit.goals, &Walker::walk_goal);
  check(unit.plans, &Walker::walk_plan);
}

}  // namespace tenet::checker
