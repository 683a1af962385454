#include "builtins/answers.hpp"
#include "builtins/groups.hpp"
#include "builtins/listing.hpp"
#include "syntax/parse.hpp"
#include "term/literal.hpp"
#include "term/rewrite.hpp"

namespace tenet::builtins {
namespace {

// A plan in a string has its backslashes doubled, since the string's own syntax keeps them.
std::string unescaped(std::string_view text) {
  if (text.find('\\') == nowhere) return std::string(text);
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\\' && i + 1 < text.size() && (text[i + 1] == '\\' || text[i + 1] == '\'')) ++i;
    plain += text[i];
  }
  return plain;
}

Clause plan_clause(Call& call, const Term& plan) {
  if (plan.is_string()) {
    Problems problems;
    std::optional<Clause> parsed = parse_plan(unescaped(plan.text()), "the plan", problems);
    if (!parsed) call.error("the text is not a plan: " + problems.front().message);
    return {.term = parsed->term, .variables = std::move(parsed->variables), .span = call.span()};
  }
  call.expect(0, plan.has(words.plan), "a plan, a string, or a list of those");
  Clause clause{.span = call.span()};
  const auto name_of = variable_names(call.intention());
  Map<std::uint32_t, std::uint32_t> numbers;
  clause.term = map_variables(plan, [&](std::uint32_t index) {
    const auto [number, is_new] = numbers.try_emplace(index, numbers.size());
    if (is_new) clause.variables.emplace_back(name_of(index).empty() ? "_" : name_of(index));
    return Term::variable(number->second);
  });
  return clause;
}

// One term, or each of a list.
template <class Visit>
void for_each_given(const Term& given, Visit visit) {
  if (!given.is_list()) return visit(given);
  for (const Term& each : elements(given)) visit(each);
}

bool add_plan(Call& call) {
  const Term source = call.size() > 1 ? call.expect(1, !call[1].is_open(), "a source") : words.self;
  const bool first = call.size() > 2 && call.text(call[2]) == "begin";
  for_each_given(call[0], [&](const Term& plan) {
    call.mind().add_plan(plan_clause(call, plan), source, !first);
  });
  return true;
}

Term label_of(Call& call, const Term& given) {
  if (given.is_string())
    return Term::atom(given.text().substr(given.text().starts_with('@') ? 1 : 0));
  if (!given.has(words.plan))
    return call.expect(0, given.is_literal(), "a label, a plan, or a list of those"), given;
  if (given[0].is_literal()) return given[0];
  Plan unlabelled;
  unlabelled.source.term = renumbered(given);
  const Plan* known = call.mind().agent.edit_plans().equal_to(unlabelled);
  return known != nullptr ? known->label : Term();
}

bool remove_plan(Call& call) {
  for_each_given(call[0], [&](const Term& given) {
    if (const Term label = label_of(call, given))
      call.mind().remove_plan(label, call.size() > 1 ? call[1] : words.self);
  });
  return true;
}

bool plan_label(Call& call) {
  const PlanLibrary& library = *call.mind().agent.plans;
  if (call[0].is_variable() && !call[1].is_variable()) {
    const Plan* plan = library.named(call[1].is_literal() ? with_annotations(call[1], Term::nil())
                                                          : Term::atom(call.text(call[1])));
    return plan != nullptr && call.give(0, call.attach(plan->as_term()));
  }
  if (call[0].has(words.plan) && call[1].is_variable()) return call.give(1, call[0][0]);
  return answer_from(call, Term::cons(call[1], call[0]), [&](ListBuilder& answers) {
    for (const Plan* plan : library.all())
      if (!plan->is_builtin) answers.add(Term::cons(plan->label, plan->as_term()));
  });
}

// The event that the first argument spells, from any source unless it names one.
Term event_argument(Call& call) {
  Term trigger = read_trigger(call.intention().bindings, call[0]);
  call.expect(0, static_cast<bool>(trigger), "a trigger");
  if (has_source(trigger[0].annotations()) || !trigger[0].is_literal()) return trigger;
  return Term::structure(
      trigger.functor(),
      {annotate(trigger[0], list_of({Term::structure(words.source, {call.fresh()})}))});
}

// Calls `visit` with each plan for `event`, until it returns true.
template <class Visit>
void find_relevant(Call& call, const Term& event, Visit visit) {
  const PlanLibrary& library = *call.mind().agent.plans;
  const auto kind = variant<TriggerKind>(event);
  const auto stops_at = [&](const Plan* plan) {
    if (plan->is_builtin || plan->kind != kind) return false;
    const Term& trigger = plan->source.term[1];
    return may_match(trigger[0], event[0]) && call.matches(call.attach(trigger), event) &&
           visit(*plan);
  };
  const auto search = [&](const auto& plans) {
    for (const Plan* plan : plans)
      if (stops_at(plan)) return;
  };
  event[0].is_literal() ? search(library.plans_for(kind, event[0].functor()).plans())
                        : search(library.all());
}

bool relevant_plan(Call& call) {
  if (call[0].is_variable() && call[1].has(words.plan)) return call.give(0, call[1][1]);
  const Term event = event_argument(call);
  return answer_by_search(
      call,
      [&](const Term& detached) {
        const Term plan = call.attach(detached);
        return call.unify(list_of({plan[1], call[1]}), list_of({event, plan}));
      },
      [&](auto offer) {
        find_relevant(call, event, [&](const Plan& plan) { return offer(plan.as_term()); });
      });
}

bool relevant_plans(Call& call) {
  ListBuilder plans;
  ListBuilder labels;
  find_relevant(call, event_argument(call), [&](const Plan& plan) {
    const Term term = call.attach(plan.as_term());
    plans.add(term);
    labels.add(term[0]);
    return false;
  });
  return call.unify(plans.finish(), call[1]) &&
         (call.size() < 3 || call.unify(labels.finish(), call[2]));
}

bool list_plans(Call& call) {
  if (call.size() == 0) {
    call.print(plans_as_text(call.mind().agent, false) + "\n");
  } else {
    find_relevant(call, event_argument(call), [&](const Plan& plan) {
      call.print(plan.source_text(plan.as_term()));
      return false;
    });
  }
  return true;
}

bool include(Call& call) {
  Mind& mind = call.mind();
  Loader& loader = mind.society.loader();
  Term space;
  if (call.size() > 1)
    space = call[1].is_variable() ? loader.fresh_namespace()
                                  : call.expect(1, call[1].is_atom(), "an atom or a variable");
  Problems problems;
  const std::optional<Unit> unit = loader.load(
      {std::string(call.string(0)), space == words.default_space ? Term() : space, call.span()},
      problems);
  mind.report_compilation(problems);
  problems.clear();
  const Program program =
      mind.society.compiler->compile(*unit, mind.agent.edit_plans().labels, problems);
  mind.report_compilation(problems);
  if (program.declarations)
    call.error("a file with declarations has to be included with { include(...) }");
  mind.adopt_plans(program);
  mind.adopt_beliefs_and_goals(program);
  return call.size() < 2 || call.give(1, space);
}

constexpr Builtin plans_table[] = {
    {.name = ".add_plan",
     .signature = "+Plans | +Plans, +Source | +Plans, +Source, +Where",
     .doc = "Adds a plan, given as a term or a string, or a list of them. `Source` defaults to "
            "`self`, and `Where`, `begin` or `end`, to "
            "`end`. A plan that the agent has already only gains the source.",
     .example = ".add_plan({ +!double(X, Y) <- Y = 2 * X }); !double(4, 8)",
     .run = add_plan,
     .traits = Builtin::AddsPlans},
    {.name = ".remove_plan",
     .signature = "+Labels | +Labels, +Source",
     .doc = "Takes a source, by default `self`, from a plan given by its label or as a term, or "
            "from each of a list. A plan goes with its last "
            "source. Intentions that are running it finish.",
     .example = ".add_plan({ @greet +!hello <- .print(hi) }); .remove_plan(greet); "
                ".relevant_plans({ +!hello }, [])",
     .run = remove_plan},
    {.name = ".plan_label",
     .signature = "?Plan, ?Label",
     .doc = "The plan with a label, the label of a plan, or each pair.",
     .example = ".add_plan({ @greet +!hello <- .print(hi) }); .plan_label(Plan, greet); Plan = { "
                "@_ +!hello <- _ }",
     .run = plan_label,
     .reads = Reads::Anything,
     .traits = Builtin::Backtracks},
    {.name = ".relevant_plan",
     .signature = "?Trigger, ?Plan",
     .doc = "Each plan whose trigger matches, or the trigger of a plan.",
     .example = ".add_plan({ +!go(home) : tired <- rest }); .relevant_plan({ +!go(Where) }, _); "
                "Where == home",
     .run = relevant_plan,
     .reads = Reads::Anything,
     .traits = Builtin::Backtracks},
    {.name = ".relevant_plans",
     .signature = "+Trigger, -Plans | +Trigger, -Plans, -Labels",
     .doc = "The plans whose triggers match, in library order.",
     .example = ".add_plan({ @homeward +!go(home) <- walk }); .relevant_plans({ +!go(_) }, [_], "
                "Labels); .member(homeward, Labels)",
     .run = relevant_plans,
     .reads = Reads::Anything},
    {.name = ".list_plans",
     .signature = " | +Trigger",
     .doc = "Prints every plan, or those whose triggers match.",
     .example = ".list_plans({ +!go(_) })",
     .run = list_plans},
    {.name = ".include",
     .signature = "+File | +File, ?Namespace",
     .doc = "Loads a source file into the running agent. An unbound `Namespace` gets a fresh one.",
     .example = ".include(\"$jason/test/jason/inc/test_assert.asl\", Space); .atom(Space)",
     .run = include,
     .traits = Builtin::AddsPlans},
};

}  // namespace

std::string plans_as_text(const Agent& agent, bool readable) {
  std::string text;
  std::optional<std::string> heading;
  for (const Plan* plan : agent.plans->all()) {
    if (plan->is_builtin) continue;
    const Term url = find_annotation(plan->label.annotations(), intern({"url", 1}));
    const std::string origin =
        url && url[0].is_string() ? "from " + printable(url[0].text()) : "without file";
    if (heading != origin) text += "\n\n// plans " + heading.emplace(origin) + "\n\n";
    text += plan->source_text(plan->as_term(), readable) + "\n";
  }
  return text;
}

BuiltinGroup plans() { return {"Plans", plans_table}; }

}  // namespace tenet::builtins
