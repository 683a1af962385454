#include "compile/declaration_compiler.hpp"

#include <fmt/format.h>

#include <set>

#include "compile/action_compiler.hpp"
#include "compile/agreement.hpp"
#include "compile/declaration_parts.hpp"
#include "compile/desire_compiler.hpp"
#include "compile/type_checker.hpp"
#include "compile/type_table.hpp"
#include "syntax/declaration.hpp"
#include "syntax/reporter.hpp"
#include "term/literal.hpp"
#include "term/print.hpp"

namespace tenet {
namespace {

// The declarations other than desires and actions.
class DeclarationCompiler : DeclarationParts {
 public:
  using DeclarationParts::DeclarationParts;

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
};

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
    switch (declaration_kind(source->term.name())) {
      case DeclarationKind::Type:
        break;
      case DeclarationKind::Belief:
        DeclarationCompiler(context, *source).belief(types.parameters_of(*source));
        break;
      case DeclarationKind::Derive:
        DeclarationCompiler(context, *source).derive();
        break;
      case DeclarationKind::Conduct:
        DeclarationCompiler(context, *source).conduct();
        break;
      case DeclarationKind::Desire:
      case DeclarationKind::Norm:
        compile_desire(context, *source);
        break;
      case DeclarationKind::Action:
        compile_action(context, *source, types.parameters_of(*source));
        break;
      case DeclarationKind::Reconsider:
        DeclarationCompiler(context, *source).reconsideration();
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
