#include "compile/declaration_compiler.hpp"

#include <fmt/format.h>

#include <cmath>

#include "compile/agreement.hpp"
#include "compile/conditions.hpp"
#include "compile/type_checker.hpp"
#include "compile/type_table.hpp"
#include "syntax/declaration.hpp"
#include "syntax/reporter.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"
#include "term/print.hpp"

namespace tenet {
namespace {

// Compiles one declaration.
class DeclarationCompiler {
 public:
  DeclarationCompiler(DeclarationContext& context, const Clause& source)
      : context_(context),
        builtins_(context.compiler.builtins()),
        source_(source),
        head_(Located{source.term}[0]),
        conditions_(context, source) {}

  void belief(std::vector<Parameter> parameters) {
    BeliefDeclaration belief;
    belief.parameters = std::move(parameters);
    const Term* key = clause("key");
    belief.is_key.assign(head_.term.arity(), key == nullptr);
    VariableSet keys;
    for (const Term& variable : (key != nullptr ? *key : head_.term).args()) {
      belief.is_key[variable.index()] = true;
      keys.insert(variable.index());
    }
    belief.stale_after = number("stale_after");
    belief.forget_after = number("forget_after");
    belief.shared = clause("shared") != nullptr;
    if (const auto refresh = argument("refresh")) {
      belief.refresh = refresh->term;
      require_bound(*refresh, keys, Blanks::Allowed, "is no part of the key",
                    "a refresh runs once for each key, and can use only the key's variables");
    }
    context_.result.beliefs.push_back(finish(std::move(belief)));
  }

  void derive() {
    const Located when = *argument("when");
    require_bound(head_, bound_by(when.term, {}), Blanks::Refused, "is not bound by 'when'",
                  "every solution must give it a value, on each side of a '|' and outside 'not'");
    require_watchable(head_);
    const Term formula = conditions_.prepare(when, {.outside = {head_.term}});
    std::vector<Term> result;
    for (const Term& value : head_.term.args())
      result.push_back(needs_evaluation(value) ? conditions_.computed(value, "Value") : value);

    const Term& functor = head_.term.functor();
    for (View& view : conditions_.compile_views(formula, result, span(when), functor))
      context_.derivation(functor, source_.span).views.push_back(std::move(view));
    conditions_.finish();
  }

  void desire() {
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

  void action(std::vector<Parameter> parameters) {
    ActionDeclaration action;
    action.parameters = std::move(parameters);
    VariableSet inputs;
    for (std::uint32_t i = 0; i < head_.term.arity(); ++i)
      if (!action.parameters[i].is_out) inputs.insert(i);
    const auto precondition = argument("requires");
    VariableSet bound = precondition ? bound_by(precondition->term, inputs) : inputs;

    Conditions::Scope scope{{head_.term}, inputs};
    if (const auto cost = argument("cost")) {
      action.cost = scope.outside.emplace_back(cost->term);
      require_bound(*cost, bound, Blanks::Refused, "has no value in 'cost'",
                    "it can use the action's inputs, and the variables of 'requires'");
    }
    action_settings(action, inputs);
    action.chances = chances(bound, scope);
    for (std::uint32_t i = 0; i < head_.term.arity(); ++i) bound.insert(i);
    if (const auto ensures = argument("ensures")) {
      scope.outside.push_back(ensures->term);
      action.effects = effects(flatten(*ensures, Connective::And), bound, "ensures");
    }
    if (const Term* yields = clause("yields")) {
      const Located literal = Located{*yields}[0];
      action.yields = scope.outside.emplace_back(literal.term);
      if (yields->arity() == 2) action.yields_pointer = (*yields)[1].text();
      require_literal(literal, "'yields' takes a belief");
      require_bound(literal, bound, Blanks::Allowed, "has no value in 'yields'",
                    "write _ for an argument that is filled from the reply");
    }
    if (precondition) {
      action.precondition =
          conditions_.compile(conditions_.prepare(*precondition, scope), span(*precondition));
    }
    context_.result.actions.push_back(finish(std::move(action)));
  }

  void reconsideration() {
    if (const std::optional<ReconsiderDeclaration>& other = context_.result.reconsider) {
      error("duplicate-declaration", head_, "an agent can have only one 'reconsider'")
          .notes.push_back({other->span, "this is the other one"});
      return;
    }
    ReconsiderDeclaration declared;
    if (const auto goal = argument("by")) {
      declared.thinking = goal->term;
      require_bound(*goal, {}, Blanks::Allowed, "has no value in 'by'",
                    "the plan can find what is contested with .status");
    }
    if (const auto rule = argument("when")) {
      if (context_.dependencies.rules_for(rule->term).empty()) {
        const std::string_view name = head_.term.name();
        error(
            "declaration", head_,
            fmt::format("{} is no policy, and there is no rule {}", name,
                        predicate_text(rule->term)),
            syntax::suggestion(name, {"cautious", "bold", "reactive", "adaptive"},
                               "the policies are cautious, bold, every(N), reactive and adaptive"));
      }
      declared.rule = conditions_.compile(conditions_.prepare(*rule, {}), span(*rule));
    } else {
      declared.policy =
          *reconsider::Policy::named(to_text(with_space(head_.term, words.default_space)));
    }
    context_.result.reconsider = finish(std::move(declared));
  }

  void conduct() {
    if (const auto other = std::exchange(context_.conduct_at, source_.span)) {
      error("duplicate-declaration", head_, "an agent can have only one 'conduct'")
          .notes.push_back({*other, "this is the other one"});
    }
    const std::string_view name = head_.term.name();
    context_.result.conduct = name == "selfish"  ? Conduct::Selfish
                              : name == "stable" ? Conduct::Stable
                                                 : Conduct::Social;
  }

 private:
  enum class Blanks : std::uint8_t { Allowed, Refused };

  const Term* clause(std::string_view keyword) const { return find_clause(source_.term, keyword); }

  std::optional<Located> argument(std::string_view keyword) const {
    const Term* found = clause(keyword);
    return found != nullptr ? std::optional(Located{*found}[0]) : std::nullopt;
  }

  std::optional<double> number(std::string_view keyword) const {
    const Term* found = clause(keyword);
    return found != nullptr ? std::optional((*found)[0].number()) : std::nullopt;
  }

  Span span(const Located& place) const { return span_in(source_, place); }

  Problem& error(std::string code, const Located& place, std::string message,
                 std::string help = {}) {
    return context_.problems.emplace_back(Problem{.code = std::move(code),
                                                  .span = span(place),
                                                  .message = std::move(message),
                                                  .help = std::move(help)});
  }

  template <class Compiled>
  Compiled finish(Compiled compiled) {
    conditions_.finish();
    static_cast<Declared&>(compiled) = {head_.term, conditions_.variables(), source_.span};
    return compiled;
  }

  VariableSet bound_by(const Term& formula, VariableSet given) const {
    add_bound(formula, builtins_, given);
    return given;
  }

  void require_bound(const Located& term, VariableSet bound, Blanks blanks, std::string_view fault,
                     const std::string& help) {
    std::vector<std::string_view> names;
    for (const std::uint32_t index : bound) names.emplace_back(source_.variables[index]);
    for (const Located& variable : variables_needed(term)) {
      const std::string& name = source_.variables[variable.term.index()];
      if (blanks == Blanks::Allowed && name.starts_with('_')) continue;
      if (!bound.insert(variable.term.index()).second) continue;
      // Any short name is a slip away from any other.
      error("unbound-variable", variable, fmt::format("{} {}", name, fault),
            name.size() > 2 ? syntax::suggestion(name, names, help) : help);
    }
  }

  void require_watchable(const Located& value) {
    context_.dependencies.require_watchable(uses_in_value(value, builtins_), source_);
  }

  bool require_literal(const Located& place, std::string message) {
    const Term& term = place.term;
    if (term.is_literal() && !term.identical(words.true_atom) && !term.identical(words.false_atom))
      return true;
    error("declaration", place, std::move(message));
    return false;
  }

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

  void action_settings(ActionDeclaration& action, const VariableSet& inputs) {
    action.via = Term::atom("host");
    if (const auto via = argument("via")) {
      action.via = via->term;
      require_bound(*via, inputs, Blanks::Refused, "has no value in 'via'",
                    "in a path or a prompt, an argument is written \"{Name}\"");
    }
    const std::string_view connector = action.via.name();
    action.idempotent = clause("idempotent") != nullptr || connector == "llm" ||
                        (connector == "http" && action.via[0].identical(Term::atom("get")));
    action.needs_approval = clause("approval") != nullptr;
    action.timeout = number("timeout").value_or(action.timeout);
    action.retries = static_cast<std::uint32_t>(number("retry").value_or(0));
  }

  std::vector<ActionDeclaration::Effect> effects(const std::vector<Located>& written,
                                                 const VariableSet& bound,
                                                 std::string_view keyword) {
    std::vector<ActionDeclaration::Effect> found;
    for (const Located& effect : written) {
      const bool holds = !effect.term.has(functor_of(Connective::Not));
      const Located literal = holds ? effect : effect[0];
      if (!require_literal(
              literal, fmt::format("'{}' takes beliefs and 'not' beliefs, joined by '&'", keyword)))
        continue;
      require_bound(literal, bound, holds ? Blanks::Refused : Blanks::Allowed,
                    fmt::format("has no value in '{}'", keyword),
                    "it can use the action's arguments, and the variables of 'requires'");
      found.push_back({literal.term, holds});
    }
    return found;
  }

  std::vector<ActionDeclaration::Chance> chances(const VariableSet& bound,
                                                 Conditions::Scope& scope) {
    std::vector<ActionDeclaration::Chance> found;
    double total = 0;
    for (const Term& each : elements(source_.term[2])) {
      if (each.name() != "chance") continue;
      scope.outside.push_back(each);
      const Located probability = Located{each}[0];
      require_bound(probability, bound, Blanks::Refused, "has no value in 'chance'",
                    "it can use the action's inputs, and the variables of 'requires'");
      const double stated = probability.term.is_number() ? probability.term.number() : 0;
      if (stated < 0) error("declaration", probability, "a chance cannot be negative");
      if ((total += stated) > ActionDeclaration::certainty) {
        error("declaration", probability, "the chances add up to more than 1",
              "each is a probability, and 'ensures' has what is left");
        total = 0;
      }

      ActionDeclaration::Chance chance{probability.term};
      std::vector<Located> written;
      for (const Located& effect : flatten(Located{each}[1], Connective::And)) {
        if (!is_failure(effect.term)) {
          written.push_back(effect);
        } else if (effect.term.arity() == 0 || effect.term[0].is_atom()) {
          chance.error = effect.term.arity() == 0 ? "action_failed" : effect.term[0].name();
        } else {
          error("declaration", effect[0], "the kind of a failure is an atom, as in fail(timeout)");
        }
      }
      chance.effects = effects(written, bound, "chance");
      found.push_back(std::move(chance));
    }
    return found;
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

  DeclarationContext& context_;
  const Builtins& builtins_;
  const Clause& source_;
  Located head_;
  Conditions conditions_;
};

// A model is asked through an ordinary action, `plan_with_MODEL(Prompt, Steps)`. The program may
// declare it itself, to give it clauses.
void declare_question(DesireDeclaration& desire, std::vector<ActionDeclaration>& actions,
                      Problems& problems) {
  const Term& model = desire.plan_with[0];
  desire.ask = intern({fmt::format("plan_with_{}", model.name()), 2});
  const Type text{.kind = Type::Kind::String};
  const Type texts{.kind = Type::Kind::List, .element = std::make_shared<Type>(text)};
  const auto written = std::ranges::find_if(
      actions, [&](const ActionDeclaration& action) { return action.head.has(desire.ask); });
  if (written == actions.end()) {
    ActionDeclaration& action = actions.emplace_back();
    static_cast<Declared&>(action) = {
        Term::structure(desire.ask, {Term::variable(0), Term::variable(1)}),
        {"Prompt", "Steps"},
        desire.span};
    action.parameters = {{"Prompt", text}, {"Steps", texts, true}};
    action.via = Term::structure("llm", {model, Term::variable(0)});
    action.idempotent = true;
    return;
  }
  const std::vector<Parameter>& given = written->parameters;
  if (given[0].is_out || given[0].type.text() != text.text() || !given[1].is_out ||
      given[1].type.text() != texts.text())
    problems.push_back(
        {.code = "declaration",
         .span = written->span,
         .message = fmt::format("'plan_with' asks {} through this action", model.name()),
         .help = "its arguments must be (Prompt: string, out Steps: list(string))"});
}

// The parts of a condition are compiled once for each place that they are copied to.
void drop_repeats(Problems& problems, std::size_t first) {
  std::set<std::tuple<const SourceFile*, std::uint32_t, std::string>> seen;
  const auto is_repeat = [&](const Problem& problem) {
    return !seen.emplace(problem.span.file.get(), problem.span.begin, problem.message).second;
  };
  problems.erase(std::remove_if(problems.begin() + first, problems.end(), is_repeat),
                 problems.end());
}

}  // namespace

std::shared_ptr<const Declarations> compile_declarations(const Compiler& compiler, const Unit& unit,
                                                         Problems& problems) {
  const std::size_t first_problem = problems.size();
  DeclarationContext context{compiler, problems, {unit, compiler.builtins(), problems}};
  TypeTable types(unit.declarations, problems);
  for (const Clause* source : check_agreement(unit, context.dependencies, problems)) {
    DeclarationCompiler declaration(context, *source);
    switch (declaration_kind(source->term.name())) {
      case DeclarationKind::Type:
        break;
      case DeclarationKind::Belief:
        declaration.belief(types.parameters_of(*source));
        break;
      case DeclarationKind::Derive:
        declaration.derive();
        break;
      case DeclarationKind::Conduct:
        declaration.conduct();
        break;
      case DeclarationKind::Desire:
      case DeclarationKind::Norm:
        declaration.desire();
        break;
      case DeclarationKind::Action:
        declaration.action(types.parameters_of(*source));
        break;
      case DeclarationKind::Reconsider:
        declaration.reconsideration();
        break;
    }
  }
  for (DesireDeclaration& desire : context.result.desires)
    if (desire.plan_with && desire.plan_with.name() == "llm")
      declare_question(desire, context.result.actions, problems);
  context.dependencies.stratify(context.result.derivations);
  check_types(unit, context.result, compiler.builtins(), problems);
  drop_repeats(problems, first_problem);
  return std::make_shared<Declarations>(std::move(context.result));
}

}  // namespace tenet
