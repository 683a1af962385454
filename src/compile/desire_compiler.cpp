#include "compile/desire_compiler.hpp"

#include <fmt/format.h>

#include <cmath>

#include "compile/declaration_parts.hpp"
#include "syntax/declaration.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"

namespace tenet {
namespace {

class DesireCompiler : DeclarationParts {
 public:
  using DeclarationParts::DeclarationParts;

  void compile() {
    DesireDeclaration desire;
    VariableSet identity;
    for (const Term& parameter : elements(source_.term[1])) {
      const Term& value = head_.term[desire.is_out.size()];
      desire.is_out.push_back(parameter[1].name() == "out");
      if (value.is_variable() && !desire.is_out.back()) identity.insert(value.index());
    }
    check_desire_variables(identity, desire.is_out);
    desire_settings(desire);

    const auto when = argument("when");
    std::vector<Term> result(head_.term.args().begin(), head_.term.args().end());
    if (when) {
      desire.when_formula =
          conditions_.prepare(*when, {.outside = {head_.term, desire.priority, desire.utility}});
      const auto value_of = [&](const Term& expression, std::string_view name) {
        return expression.is_number() ? expression : conditions_.computed(expression, name);
      };
      result.push_back(value_of(desire.priority, "Priority"));
      result.push_back(value_of(desire.utility, "Utility"));
      if (desire.utility.has(functor_of(Arithmetic::Divide)) && !desire.utility[1].is_number())
        result.push_back(value_of(desire.utility[1], "Divisor"));
    }
    Conditions::Scope scope{{head_.term}, identity, desire.when_formula};
    for (const Term& action : desire.forbidden) {
      scope.outside.push_back(action);
      add_bound(action, builtins_, scope.given);
    }
    const auto goal = argument(desire.maintains ? "maintain" : "achieve");
    const auto unless = argument("unless");
    const Term goal_formula = goal ? conditions_.prepare(*goal, scope) : Term();
    const Term unless_formula = unless ? conditions_.prepare(*unless, scope) : Term();

    if (desire.plan_with && !goal) {
      error("declaration", *argument("plan_with"), "'plan_with' needs a condition to plan for",
            "add 'achieve' or 'maintain'");
    }

    desire.choice = choice_rule(identity);
    if (when) desire.when = conditions_.compile_views(desire.when_formula, result, span(*when));
    if (goal) desire.goal = conditions_.compile(goal_formula, span(*goal));
    if (unless) {
      (desire.is_prohibition() ? desire.exception : desire.unless) =
          conditions_.compile(unless_formula, span(*unless));
    }
    context_.result.desires.push_back(finish(std::move(desire)));
  }

 private:
  void check_desire_variables(const VariableSet& identity, const std::vector<bool>& is_out) {
    const auto when = argument("when");
    VariableSet bound = when ? bound_by(when->term, {}) : VariableSet();
    for (std::size_t i = 0; i < is_out.size(); ++i) {
      const Term& value = head_.term[i];
      if (is_out[i] && identity.contains(value.index())) {
        error("declaration", head_[i],
              source_.variables[value.index()] + " cannot be both an input and 'out'");
      } else if (when && !is_out[i]) {
        require_bound(head_[i], bound, Blanks::Refused, "is not bound by 'when'",
                      clause("norm") != nullptr
                          ? "each solution of 'when' must give one instance"
                          : "each solution of 'when' must give one instance; mark a result with "
                            "'out'");
      }
    }
    bound.insert(identity.begin(), identity.end());
    for (const std::string_view keyword : {"priority", "utility"}) {
      const auto value = argument(keyword);
      if (!value) continue;
      require_watchable(*value);
      require_bound(*value, bound, Blanks::Refused, fmt::format("has no value in '{}'", keyword),
                    "it can use the variables of the head and of 'when'");
    }
    VariableSet given = identity;
    if (const Term* actions = clause("forbids")) {
      for (const Located& variable : variables_in({*actions})) {
        const std::uint32_t index = variable.term.index();
        if (!given.insert(index).second || !bound.contains(index)) continue;
        error("unbound-variable", variable,
              source_.variables[index] + " does not keep the value that 'when' gave it",
              "make it an argument of the norm");
      }
    }
    for (const std::string_view keyword : {"achieve", "maintain", "unless"})
      if (const auto condition = argument(keyword)) warn_of_lost(*condition, bound, given);
    if (const Term* conflicts = clause("conflicts")) {
      require_bound({*conflicts}, identity, Blanks::Allowed, "has no value in 'conflicts'",
                    "it can use the head's variables that are not 'out', and _ for any value");
    }
  }

  // An instance is its head, so it keeps none of the other values that `when` found.
  void warn_of_lost(const Located& condition, const VariableSet& found,
                    const VariableSet& identity) {
    VariableSet bound = bound_by(condition.term, identity);
    for (const Located& conjunct : flatten(condition, Connective::And)) {
      if (!conjunct.term.is(Role::Relation)) continue;
      for (const Located& variable : variables_needed(conjunct)) {
        const std::uint32_t index = variable.term.index();
        if (!found.contains(index) || !bound.insert(index).second) continue;
        error("unbound-variable", variable,
              source_.variables[index] + " does not keep the value that 'when' gave it",
              fmt::format("look it up again in this condition, or make it an argument of the {}",
                          clause("norm") != nullptr ? "norm" : "desire"))
            .severity = Problem::Severity::Warning;
      }
    }
  }

  void desire_settings(DesireDeclaration& desire) const {
    using enum DesireDeclaration::Commitment;
    desire.maintains = clause("maintain") != nullptr;
    if (const auto priority = argument("priority")) desire.priority = priority->term;
    if (const auto utility = argument("utility")) desire.utility = utility->term;
    desire.has_utility = clause("utility") != nullptr;
    if (const Term* conflicts = clause("conflicts"))
      desire.conflicts.assign(conflicts->args().begin(), conflicts->args().end());
    desire.is_norm = clause("norm") != nullptr;
    desire.is_violable = clause("violable") != nullptr;
    if (const Term* actions = clause("forbids"))
      desire.forbidden.assign(actions->args().begin(), actions->args().end());
    if (const auto maker = argument("plan_with")) desire.plan_with = maker->term;
    desire.deadline = number("deadline");
    if (const Term* retry = clause("retry")) {
      desire.retries = static_cast<std::uint32_t>((*retry)[0].number());
      if (retry->arity() == 2) desire.retry_after = (*retry)[1].number();
    }
    if (const auto commitment = argument("commitment")) {
      const std::string_view name = commitment->term.name();
      desire.commitment = name == "blind"         ? Blind
                          : name == "open_minded" ? OpenMinded
                                                  : SingleMinded;
    }
  }

  ChoiceRule choice_rule(const VariableSet& identity) {
    ChoiceRule rule;
    const Term* by = clause("choose_by");
    if (by != nullptr)
      rule.by =
          (*by)[0].name() == "experience" ? ChoiceRule::By::Experience : ChoiceRule::By::LookAhead;
    if (by != nullptr && by->arity() == 2) {
      const double count = (*by)[1].is_number() ? (*by)[1].number() : 0;
      if (count >= 1 && count <= ChoiceRule::max_roll_outs && count == std::trunc(count))
        rule.roll_outs = static_cast<std::uint32_t>(count);
      else
        error("declaration", Located{*by}[1], "'look_ahead' takes a number of roll-outs",
              fmt::format("it is a whole number, from 1 to {}", ChoiceRule::max_roll_outs));
    }
    if (rule.by == ChoiceRule::By::Experience)
      add_features(rule, identity);
    else if (const auto given = argument("given"))
      error("declaration", *given, "'given' goes with 'choose_by experience'");
    return rule;
  }

  void add_features(ChoiceRule& rule, const VariableSet& identity) {
    const auto is_named = [&](std::uint32_t index) { return source_.variables[index][0] != '_'; };
    std::ranges::copy_if(identity, std::back_inserter(rule.arguments), is_named);
    for (const std::uint32_t index : rule.arguments)
      rule.features.push_back(source_.variables[index]);
    const Term* given = clause("given");
    VariableSet earlier;
    for (std::size_t i = 0; given != nullptr && i < given->arity(); ++i) {
      const Located formula = Located{*given}[i];
      ChoiceRule::Given part{conditions_.compile(formula.term, span(formula)), {}};
      VariableSet own = identity;
      for (const Located& variable : variables_in(formula)) {
        const std::uint32_t index = variable.term.index();
        if (!is_named(index) || !own.insert(index).second) continue;
        if (!earlier.insert(index).second)
          error("declaration", variable,
                source_.variables[index] + " is in two of the conditions of 'given'",
                "each is solved by itself; join them with '&', or use another name");
        part.variables.push_back(index);
        rule.features.push_back(source_.variables[index]);
      }
      if (part.variables.empty())
        rule.features.push_back(part.condition.rule->source_text(formula.term));
      rule.given.push_back(std::move(part));
    }
    if (rule.features.size() > ChoiceRule::max_features)
      error("declaration", *argument("choose_by"),
            fmt::format("experience can go by {} things at most, and here there are {}",
                        ChoiceRule::max_features, rule.features.size()),
            "each variable of the head and of 'given' is one, unless its name starts with _");
  }
};

}  // namespace

void compile_desire(DeclarationContext& context, const Clause& source) {
  DesireCompiler(context, source).compile();
}

}  // namespace tenet
