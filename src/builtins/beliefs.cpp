#include "builtins/answers.hpp"
#include "builtins/groups.hpp"
#include "term/literal.hpp"
#include "term/rewrite.hpp"

namespace tenet::builtins {
namespace {

bool fits_predicate(const Term& pattern, const Term& functor) {
  const Term& core = pattern.is(Role::Decorated) ? pattern[1] : pattern;
  return !core.is_literal() || (core.name() == functor.name() && core.arity() == functor.arity());
}

enum class Rows : std::uint8_t { All, Rules };

// Calls `visit(table, row)` for the facts and rules that could match `pattern`, until it returns
// true.
template <class Visit>
void find_candidate(Call& call, const Term& pattern, Rows rows, Visit visit) {
  const auto is_wanted = [rows](const BeliefTable& table) {
    return rows == Rows::All || table.has_open_rows();
  };
  const auto stops_at = [&](const BeliefTable& table, Row row) {
    return (rows == Rows::All || table.entry(row).rule != nullptr) && visit(table, row);
  };
  Mind& mind = call.mind();
  if (pattern.is_literal()) {
    const BeliefTable* table = mind.consult(pattern.functor(), pattern.args());
    if (table == nullptr || !is_wanted(*table)) return;
    for (BeliefTable::Scan scan = table->scan(pattern.args()); !scan.done();)
      if (stops_at(*table, table->take(scan, pattern.args()))) return;
    return;
  }
  if (mind.agent.noting_reads) mind.agent.extra().reads.emplace_back();
  mind.society.note(Fate::Use::Listing);
  for (const auto& [functor, table] : mind.agent.beliefs.tables()) {
    if (!fits_predicate(pattern, functor) || !is_wanted(*table)) continue;
    for (Row row = table->first(); row != no_row; row = table->next(row))
      if (stops_at(*table, row)) return;
  }
}

bool abolish(Call& call) {
  Mind& mind = call.mind();
  const Term& pattern = literal_pattern(call, 0);
  if (pattern.is_literal()) {
    mind.abolish(renumbered(pattern));
    return true;
  }
  Vector<Term> doomed;
  find_candidate(call, pattern, Rows::All, [&](const BeliefTable& table, Row row) {
    if (call.matches(pattern, call.attach(table.literal(row))))
      doomed.push_back(table.literal(row));
    return false;
  });
  for (const Term& each : doomed) mind.abolish(each);
  return true;
}

template <bool at_end>
bool assert_belief(Call& call) {
  call.expect(0, call[0].is_literal() || call[0].has(words.rule), "a literal or a rule");
  call.mind().believe(renumbered(call[0]), at_end);
  return true;
}

bool belief(Call& call) {
  return answer_by_search(call, unifying(call, literal_pattern(call, 0)), [&](auto offer) {
    find_candidate(call, call[0], Rows::All, [&](const BeliefTable& table, Row row) {
      const Rule* rule = table.entry(row).rule;
      return (rule == nullptr || rule->source.term[1].identical(words.true_atom)) &&
             offer(table.literal(row));
    });
  });
}

bool findall(Call& call) { return call.give(1, call[0]); }

bool setof(Call& call) {
  ListBuilder solutions(call[0]);
  solutions.make_set();
  return call.give(1, solutions.finish());
}

bool relevant_rules(Call& call) {
  ListBuilder rules;
  find_candidate(call, literal_pattern(call, 0), Rows::Rules,
                 [&](const BeliefTable& table, Row row) {
                   if (call.matches(call[0], call.attach(table.literal(row))))
                     rules.add(call.attach(strip_sources(table.entry(row).rule->source.term)));
                   return false;
                 });
  return call.give(1, rules.finish());
}

bool list_rules(Call& call) {
  find_candidate(call, call.fresh(), Rows::Rules, [&](const BeliefTable& table, Row row) {
    const Rule& rule = *table.entry(row).rule;
    call.print(
        rule.source_text(Term::structure(words.rule, {table.literal(row), rule.source.term[1]})));
    return false;
  });
  return true;
}

bool is_namespace(Call& call) {
  call.expect(0, call[0].is_atom() || call[0].is_variable(), "an atom");
  return answer_from(call, call[0], [&](ListBuilder& spaces) {
    const Agent& agent = call.mind().agent;
    spaces.add(words.default_space);
    call.mind().society.note(Fate::Use::Listing);
    for (const auto& [functor, table] : agent.beliefs.tables()) spaces.add(space_of(functor));
    if (agent.extras)
      for (const auto& [space, properties] : agent.extras->namespace_properties) spaces.add(space);
    spaces.make_set();
  });
}

bool set_property(Call& call) {
  call.expect(0, call[0].is_atom(), "an atom");
  call.expect(1, call[1].is_atom(), "an atom");
  call.mind().agent.extra().namespace_properties[call[0]][call[1]] = renumbered(call[2]);
  return true;
}

bool get_property(Call& call) {
  call.expect(0, call[0].is_atom(), "an atom");
  const auto& spaces = call.mind().agent.extra().namespace_properties;
  const auto space = spaces.find(call[0]);
  const bool is_set = space != spaces.end() && space->second.contains(call[1]);
  if (!call[1].is_variable() && !is_set) return call.size() < 4 || call.give(2, call[3]);
  return answer_from(call, Term::cons(call[1], call.size() > 2 ? call[2] : call.fresh()),
                     [&](ListBuilder& pairs) {
                       if (space == spaces.end()) return;
                       for (const auto& [key, value] : space->second)
                         pairs.add(Term::cons(key, value));
                     });
}

// Percepts are pushed to an agent as they come, so there is never anything to fetch.
bool perceive(Call& /*call*/) { return true; }

// For a query whose predicate is not known: each one that it could be, as `name(_, ...)[|_]`.
bool each_predicate(Call& call) {
  call.mind().society.note(Fate::Use::Listing);
  return answer_from(call, Term::cons(call[1], call[2]), [&](ListBuilder& predicates) {
    for (const auto& [functor, table] : call.mind().agent.beliefs.tables()) {
      if (table->size() == 0 || !fits_predicate(call[0], functor)) continue;
      Stack<Term> args;
      for (std::uint32_t i = 0; i < functor.arity(); ++i) args.push(Term::variable(i + 1));
      SymbolKey plain = SymbolKey::of(functor.symbol());
      plain.space = Term();
      predicates.add(Term::cons(space_of(functor),
                                Term::structure(intern(plain), args.from(0), Term::variable(0))));
    }
  });
}

// Moves on to the next choice of elements, each given as the rest of the list from it.
bool next_combination(std::span<Term> rests) {
  for (std::size_t i = rests.size(); i-- > 0;) {
    Term rest = rests[i].tail();
    std::size_t filled = i;
    for (; filled < rests.size() && rest.is_cons(); rest = rest.tail()) rests[filled++] = rest;
    if (filled == rests.size()) return true;
  }
  return false;
}

// Matches a query's annotations with each equally large subset of a fact's.
bool each_annotation_subset(Call& call) {
  if (call[0].tail().is_nil()) {
    const Term rest = call.state() ? call.state() : call[1];
    if (rest.tail().is_cons()) call.retry(rest.tail());
    return call.unify(call[0].head(), rest.head());
  }
  ListBuilder rests(call.state());
  if (!call.state()) {
    Term rest = call[1];
    for (std::size_t i = length(call[0]); i > 0; --i, rest = rest.tail()) {
      if (!rest.is_cons()) return false;
      rests.add(rest);
    }
  }
  ListBuilder subset;
  for (const Term& rest : rests.items()) subset.add(rest.head());
  if (next_combination(rests.items())) call.retry(rests.finish());
  return call.unify(with_annotations(words.self, call[0]),
                    with_annotations(words.self, subset.finish()));
}

constexpr Builtin beliefs_table[] = {
    {.name = ".abolish",
     .signature = "?Pattern",
     .doc = "Removes every fact that matches, whatever its sources, and leaves rules. Each "
            "removal's event has no annotations, and starts a new intention.",
     .example = "+seen(a); +seen(b)[source(bob)]; .abolish(seen(_)); not seen(_)",
     .run = abolish},
    {.name = ".asserta",
     .signature = "?Belief",
     .doc = "Adds a fact or rule before the others of its predicate. The event starts a new "
            "intention.",
     .example = "+n(1); .asserta(n(2)); .findall(N, n(N), [2, 1])",
     .run = assert_belief<false>},
    {.name = ".assertz",
     .signature = "?Belief",
     .doc = "As `.asserta`, but after the others.",
     .example = "+n(1); .assertz(n(2)); .findall(N, n(N), [1, 2])",
     .run = assert_belief<true>},
    {.name = ".belief",
     .signature = "?Pattern",
     .doc = "Each stored fact that matches, without running any rule.",
     .example = "+{ wet :- true & true }; +rain; .belief(rain); not .belief(wet)",
     .run = belief,
     .reads = Reads::Beliefs,
     .traits = Builtin::Backtracks},
    {.name = ".count",
     .signature = "?Query, -Count",
     .doc = "The number of solutions. `.count(Query)` is the same as a function.",
     .example = "+n(1); +n(5); .count(n(N) & N > 2, 1); .count(n(_)) == 2"},
    {.name = ".count", .signature = "?Query", .is_function = true},
    {.name = ".findall",
     .signature = "?Template, ?Query, -List",
     .doc = "The template, for each solution in turn.",
     .example = ".findall(X * X, .member(X, [2, 1, 2]), Squares); Squares == [4, 1, 4]",
     .run = findall,
     .traits = Builtin::Collects},
    {.name = ".setof",
     .signature = "?Template, ?Query, -List",
     .doc = "As `.findall`, but sorted and without repeats.",
     .example = ".setof(X * X, .member(X, [2, 1, 2]), Squares); Squares == [1, 4]",
     .run = setof,
     .traits = Builtin::Collects},
    {.name = ".relevant_rules",
     .signature = "?Pattern, -Rules",
     .doc = "The rules whose heads match.",
     .example = "+{ adult(P) :- age(P, A) & A > 17 }; .relevant_rules(adult(_), [_])",
     .run = relevant_rules,
     .reads = Reads::Beliefs},
    {.name = ".list_rules",
     .signature = "",
     .doc = "Prints every rule.",
     .example = ".list_rules",
     .run = list_rules},
    {.name = ".namespace",
     .signature = "?Namespace",
     .doc = "Each namespace that has had a belief or a property.",
     .example = "+family::brother(bob); .namespace(family); not .namespace(work)",
     .run = is_namespace,
     .reads = Reads::Anything,
     .traits = Builtin::Backtracks},
    {.name = ".namespace_set_prop",
     .signature = "+Namespace, +Key, ?Value",
     .doc = "Sets a property of a namespace.",
     .example = ".namespace_set_prop(family, size, 4); .namespace_get_prop(family, size, 4)",
     .run = set_property},
    {.name = ".namespace_get_prop",
     .signature =
         "+Namespace, ?Key | +Namespace, ?Key, -Value | +Namespace, +Key, -Value, ?Default",
     .doc = "A property's value; with `Key` unbound, each property. One that is not set gives the "
            "default, or leaves `Value` as it is.",
     .example = ".namespace_get_prop(family, size, Size, 0); Size == 0",
     .run = get_property,
     .reads = Reads::Anything,
     .traits = Builtin::Backtracks},
    {.name = ".perceive",
     .signature = "",
     .doc = "Succeeds. Percepts reach an agent as soon as they are given, so there is nothing to "
            "fetch.",
     .example = ".perceive",
     .run = perceive},
    {.name = ".tenet.predicate",
     .signature = "?Query, -Namespace, -Skeleton",
     .run = each_predicate,
     .reads = Reads::Anything,
     .traits = Builtin::Backtracks},
    {.name = ".tenet.annotations",
     .signature = "?Wanted, +Present",
     .run = each_annotation_subset,
     .traits = Builtin::Backtracks},
};

}  // namespace

BuiltinGroup beliefs() { return {"Beliefs", beliefs_table}; }

}  // namespace tenet::builtins
