#include "compile/action_compiler.hpp"

#include <fmt/format.h>

#include "compile/declaration_parts.hpp"
#include "syntax/declaration.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"

namespace tenet {
namespace {

class ActionCompiler : DeclarationParts {
 public:
  using DeclarationParts::DeclarationParts;

  void compile(std::vector<Parameter> parameters) {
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

 private:
  bool require_literal(const Located& place, std::string message) {
    const Term& term = place.term;
    if (term.is_literal() && !term.identical(words.true_atom) && !term.identical(words.false_atom))
      return true;
    error("declaration", place, std::move(message));
    return false;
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
};

}  // namespace

void compile_action(DeclarationContext& context, const Clause& source,
                    std::vector<Parameter> parameters) {
  ActionCompiler(context, source).compile(std::move(parameters));
}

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

}  // namespace tenet
