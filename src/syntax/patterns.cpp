#include "syntax/patterns.hpp"

#include <fmt/core.h>

#include <array>

#include "syntax/limits.hpp"
#include "syntax/parse.hpp"
#include "term/bindings.hpp"
#include "term/list.hpp"
#include "term/rewrite.hpp"

namespace tenet::syntax {
namespace {

struct Signature {
  std::string_view name;
  std::uint32_t least_arguments;
  std::uint32_t most_arguments;
  std::string_view parameters;
};

constexpr std::array<Signature, 9> signatures{{
    {"dg", 1, 1, "goal"},
    {"bdg", 1, 1, "goal"},
    {"ebdg", 1, 1, "goal"},
    {"bc", 1, 2, "goal[, pattern]"},
    {"mg", 1, 2, "goal[, pattern]"},
    {"smc", 2, 2, "goal, failure"},
    {"rc", 2, 2, "goal, motivation"},
    {"omc", 3, 3, "goal, failure, motivation"},
    {"sga", 3, 3, R"("trigger", "context", goal)"},
}};

bool may_unify(const Term& a, const Term& b) {
  struct Unevaluated final : Functions {
    Term evaluate(const Term& /*call*/) override { return {}; }
  } functions;
  try {
    Bindings bindings;
    const Term left = bindings.attach(a);
    const Term right = bindings.attach(b);
    return bindings.unify(left, right, functions);
  } catch (const StepError&) {
    return false;
  }
}

// Changes a plan from the source, keeping the spans of all that was written.
class PlanEditor {
 public:
  explicit PlanEditor(Clause& plan) : plan_(plan) {
    if (plan.map) entries_ = plan.map->entries();
  }

  // `guard` and `first_step` may be none.
  void wrap(const Term& guard, const Term& first_step, const Term& last_step) {
    const PlanParts parts(plan_.term);
    Stack<const Term*> links;
    for (const Term* link = &parts.body; link->has(words.body); link = &(*link)[1])
      links.push(link);
    Term body = Term::structure(words.body, {last_step, words.empty_body});
    while (!links.empty()) {
      const Term& link = *links.pop();
      body = rebuilt(link, {link[0], body});
    }
    if (first_step) body = Term::structure(words.body, {first_step, body});
    if (plan_.term[3].has(words.scope))
      body = rebuilt(plan_.term[3], {parts.goal_condition, body, parts.subplans});

    Term context = parts.context;
    if (guard && context.identical(words.true_atom)) {
      context = guard;
    } else if (guard) {
      context = Term::structure(functor_of(Connective::And), {guard, context});
      copy_span(plan_.term, 2, context, 1);
    }
    plan_.term = rebuilt(plan_.term, {parts.label, parts.trigger, context, body});
    std::ranges::sort(replaced_);
    std::erase_if(entries_, [&](const SourceMap::Entry& entry) {
      return std::ranges::binary_search(replaced_, entry.parent.bits());
    });
    plan_.map = std::make_shared<SourceMap>(std::move(entries_));
  }

 private:
  void copy_span(const Term& from, std::uint32_t from_part, const Term& to, std::uint32_t to_part) {
    if (const Range* range = plan_.map ? plan_.map->find(from, from_part) : nullptr)
      entries_.push_back({to, to_part, *range});
  }

  Term rebuilt(const Term& old, std::initializer_list<Term> args) {
    Term term = Term::structure(old.functor(), args);
    for (std::uint32_t i = 0; i < args.size(); ++i) copy_span(old, i, term, i);
    replaced_.push_back(old.bits());
    return term;
  }

  Clause& plan_;
  std::vector<SourceMap::Entry> entries_;
  std::vector<std::uint64_t> replaced_;
};

class Expansion {
 public:
  Expansion(const Clause& call, const Module& module, Unit& unit, std::size_t first_plan,
            Reporter& reporter)
      : call_(call),
        module_(module),
        unit_(unit),
        first_plan_(first_plan),
        reporter_(reporter),
        variables_(call.variables) {}

  void apply(const Term& pattern, int nesting = 0) {
    check(pattern, nesting);
    const std::string_view name = pattern.name();
    if (name == "sga") {
      sequenced(pattern);
    } else if (name == "dg") {
      declarative(literal(pattern, 0));
    } else if (name == "bdg") {
      backtracking(literal(pattern, 0));
    } else if (name == "ebdg") {
      exclusive(literal(pattern, 0));
    } else {
      committed(pattern, nesting);
    }
  }

 private:
  using Values = std::map<std::string, Term>;

  [[noreturn]] void fail(std::string message, std::string help) {
    reporter_.error("directive", call_.span, std::move(message), std::move(help));
    throw SyntaxError();
  }

  [[noreturn]] void fail_usage(const Term& pattern) {
    const Signature& signature = *std::ranges::find(signatures, pattern.name(), &Signature::name);
    fail("wrong arguments for " + in_quotes(signature.name),
         fmt::format("write {}({})", signature.name, signature.parameters));
  }

  void check(const Term& pattern, int nesting) {
    if (nesting > limits::directive_nesting) {
      reporter_.stop(call_.span, fmt::format("patterns are nested deeper than the limit of {}",
                                             limits::directive_nesting));
      throw SyntaxError();
    }
    const std::string_view name = pattern.is_literal() ? pattern.name() : "";
    const auto* signature = std::ranges::find(signatures, name, &Signature::name);
    if (signature == signatures.end())
      fail("the second argument must be a pattern",
           suggestion(name, pattern_names(), "such as dg(goal)"));
    if (pattern.arity() < signature->least_arguments || pattern.arity() > signature->most_arguments)
      fail_usage(pattern);
  }

  // The argument is a goal or a belief, so it belongs to the module like those in the plans.
  Term literal(const Term& pattern, std::size_t position) {
    const Term& term = pattern[position];
    if (!term.is_literal() && !term.is_variable() && !term.is(Role::Decorated)) fail_usage(pattern);
    return term.is_qualified() ? term : decorate(module_.space, false, term, Term::nil());
  }

  // Named by number, since with `_` a printed plan would not show which occurrences are one.
  Term fresh_variable() {
    variables_.push_back("_" + std::to_string(variables_.size()));
    return Term::variable(static_cast<std::uint32_t>(variables_.size() - 1));
  }

  // A clause with only the variables that `term` has, numbered from zero.
  Clause compacted(const Term& term) const {
    Clause clause{.span = call_.span};
    std::map<std::uint32_t, std::uint32_t> numbers;
    clause.term = map_variables(term, [&](std::uint32_t index) {
      const auto [number, is_new] = numbers.try_emplace(index, numbers.size());
      if (is_new) clause.variables.push_back(variables_[index]);
      return Term::variable(number->second);
    });
    return clause;
  }

  // `model` with `values` for the variables they name, and new variables for its others.
  Term fill(const Clause& model, const Values& values) {
    std::vector<Term> replacements;
    for (const std::string& name : model.variables) {
      const auto value = values.find(name);
      replacements.push_back(value != values.end() ? value->second : fresh_variable());
      if (name == "_") variables_.back() = name;
    }
    return map_variables(model.term, [&](std::uint32_t index) { return replacements[index]; });
  }

  Term plan(std::string_view text, const Values& values) {
    Problems none;
    return fill(parse_plan(text, "", none).value(), values);
  }

  void append(std::string_view text, const Values& values) {
    unit_.plans.push_back(compacted(plan(text, values)));
  }

  void prepend(std::string_view text, const Values& values) {
    unit_.plans.insert(unit_.plans.begin() + static_cast<std::ptrdiff_t>(first_plan_),
                       compacted(plan(text, values)));
  }

  // Makes each plan for `goal` check at its end that it holds. If `once`, a plan also leaves a mark
  // that keeps it from being chosen again.
  void confirm_in_plans(const Term& goal, bool once) {
    int count = 0;
    for (Clause& clause : std::span(unit_.plans).subspan(first_plan_)) {
      const auto kind = variant<TriggerKind>(clause.term[1]);
      const Term own_goal = clause.term[1][0];
      if ((kind != TriggerKind::Achieve && kind != TriggerKind::AchieveFailed) ||
          !may_unify(own_goal, goal)) {
        continue;
      }
      Term guard;
      Term marking;
      if (once) {
        const Term bare =
            own_goal.is_literal() ? with_annotations(own_goal, Term::nil()) : own_goal;
        const Term mark = Term::structure("p__f", {Term::number(++count), bare});
        guard = Term::structure(functor_of(Connective::Not), {mark});
        marking = Term::structure(functor_of(StepKind::Add), {mark});
      }
      PlanEditor(clause).wrap(guard, marking,
                              Term::structure(functor_of(StepKind::Test), {own_goal}));
    }
  }

  void declarative(const Term& goal) {
    confirm_in_plans(goal, false);
    prepend("+!G : .intend(G)", {{"G", goal}});
    prepend("+!G : G", {{"G", goal}});
    append("+G <- .succeed_goal(G)", {{"G", goal}});
  }

  // `.intend` sees the failed attempt below its retry, so a retry is marked to get past that guard.
  Term retried(const Term& goal) const {
    if (!marks_retries_) return goal;
    return decorate(words.default_space, false, goal, list_of({Term::atom("p__retry")}));
  }

  void backtracking(const Term& goal) {
    marks_retries_ = true;
    confirm_in_plans(goal, false);
    const Term notes = fresh_variable();
    prepend("+!Annotated : not .member(p__retry, Notes) & .intend(G)",
            {{"G", goal},
             {"Notes", notes},
             {"Annotated", decorate(words.default_space, false, goal, notes)}});
    prepend("+!G : G", {{"G", goal}});
    append("+G <- .succeed_goal(G)", {{"G", goal}});
    append("-!G <- !Again", {{"G", goal}, {"Again", retried(goal)}});
  }

  void exclusive(const Term& goal) {
    const Values values{{"G", goal}};
    confirm_in_plans(goal, true);
    prepend("+!G : G", values);
    append("-!G <- !G", values);
    append("+G <- .abolish(p__f(_, G)); .succeed_goal(G)", values);
    append("-G <- .abolish(p__f(_, G))", values);
  }

  // Blind commitment, and the patterns that add ways out of it.
  void committed(const Term& pattern, int nesting) {
    const std::string_view name = pattern.name();
    const Term goal = literal(pattern, 0);
    const bool has_inner = pattern.arity() == 2 && (name == "bc" || name == "mg");
    has_inner ? apply(pattern[1], nesting + 1) : backtracking(goal);
    if (name != "mg" || !has_inner)
      append("+!G <- !Again", {{"G", goal}, {"Again", retried(goal)}});
    if (name == "mg") {
      unit_.beliefs.push_back(compacted(goal));
      append("-G <- !G", {{"G", goal}});
    } else if (name == "smc") {
      const Values values{{"G", goal}, {"F", literal(pattern, 1)}};
      append("+F <- .fail_goal(G)", values);
      // Just ahead of the retry, which would take the goal up again.
      unit_.plans.insert(unit_.plans.end() - 3, compacted(plan("-!G : F <- .fail", values)));
    } else if (name == "omc") {
      const Values values{{"G", goal}, {"F", literal(pattern, 1)}};
      append(
          "+F : .intend(G, Id) & .intention(Id, _, Stack) &"
          "  .sublist([im(_, {+!G}, _, _), im(_, {+!Space::Caller}, _, _)], Stack)"
          "  <- .fail_goal(Space::Caller)",
          values);
      append("+F <- .drop_intention(G)", values);
    }
    if (name == "rc" || name == "omc")
      append("-M <- .succeed_goal(G)", {{"G", goal}, {"M", literal(pattern, pattern.arity() - 1)}});
  }

  // Code in a string, whose variables are those of the directive that have the same names.
  Term from_string(const Term& pattern, std::size_t position, Values& named) {
    if (!pattern[position].is_string()) fail_usage(pattern);
    const auto file = std::make_shared<SourceFile>("", "", std::string(pattern[position].text()));
    Problems problems;
    Reporter reporter(problems);
    Parser parser(file, file->text(), 0, module_, reporter);
    parser.is_fragment = true;
    try {
      Node node = position == 0 ? parser.trigger() : parser.formula();
      parser.expect(Kind::End, "the end of the string");
      const Clause code = parser.finish(std::move(node));
      for (const std::string& name : code.variables) {
        if (name.starts_with('_') || named.contains(name)) continue;
        named.emplace(name, fresh_variable());
        variables_.back() = name;
      }
      return fill(code, named);
    } catch (const SyntaxError&) {
      reporter_.error("syntax", call_.span_of(pattern, position), problems.back().message);
      throw;
    }
  }

  void sequenced(const Term& pattern) {
    Values named;
    for (std::uint32_t i = 0; i < call_.variables.size(); ++i)
      if (!call_.variables[i].starts_with('_'))
        named.emplace(call_.variables[i], Term::variable(i));
    const Term trigger = from_string(pattern, 0, named);
    const Values values{{"C", from_string(pattern, 1, named)}, {"G", literal(pattern, 2)}};
    for (const std::string_view text :
         {"+t : not f__l(_::_) & C <- !f__g(G)", "+t : f__l(_::_) & C <- +>f__l(G)"}) {
      const Term model = plan(text, values);
      unit_.plans.push_back(
          compacted(Term::structure(words.plan, {model[0], trigger, model[2], model[3]})));
    }
    append("+!f__g(G) <- +f__l(G); !G; -f__l(G)", values);
    append("-!f__g(G) <- -f__l(G)", values);
    // The goal that waits need not have the arguments of the one that ended.
    append("-f__l(_::_) : f__l(G) <- !f__g(G)", values);
  }

  const Clause& call_;
  const Module& module_;
  Unit& unit_;
  std::size_t first_plan_;
  Reporter& reporter_;
  std::vector<std::string> variables_;  // The directive's, then those made here.
  bool marks_retries_ = false;
};

}  // namespace

std::vector<std::string_view> pattern_names() {
  std::vector<std::string_view> names(signatures.size());
  std::ranges::transform(signatures, names.begin(), &Signature::name);
  return names;
}

bool is_pattern_name(std::string_view name) {
  return std::ranges::find(signatures, name, &Signature::name) != signatures.end();
}

void apply_pattern(const Clause& call, const Module& module, Unit& unit, std::size_t first_plan,
                   Reporter& reporter) {
  try {
    Expansion(call, module, unit, first_plan, reporter).apply(call.term);
  } catch (const SyntaxError&) {  // NOLINT(bugprone-empty-catch): it has been reported.
  }
}

}  // namespace tenet::syntax
