#include <iterator>

#include "builtins/arguments.hpp"
#include "builtins/groups.hpp"
#include "mind/wording.hpp"
#include "term/collection.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"
#include "term/rewrite.hpp"

namespace tenet::builtins {
namespace {

bool is_expression(const Term& term) {
  return term.is(Role::Arithmetic) || term.is(Role::Function);
}

bool is_number(const Term& term) { return term.is_number() || is_expression(term); }
bool is_string(const Term& term) { return term.is_string(); }
bool is_list(const Term& term) { return term.is_list(); }
bool is_rule(const Term& term) { return term.is(Role::Rule); }
bool is_body(const Term& term) { return term.is(Role::Body) || term.is(Role::Step); }
bool is_internal_action(const Term& term) { return term.is(Role::InternalAction); }

bool is_atom(const Term& term) {
  return term.is_atom() || (term.is_symbol() && is_internal_action(term));
}

// Wider than `Term::is_literal`: to a program, formulas and quoted code are literals too.
bool is_literal(const Term& term) {
  return term.has_functor() && !is_expression(term) && !is_unbound(term);
}

bool is_structure(const Term& term) { return is_literal(term) || term.is_list(); }
bool is_compound(const Term& term) { return is_structure(term) && !is_atom(term); }

template <Collection::Kind... kinds>
bool is_collection(const Term& term) {
  return term.is_collection() && ((term.collection().kind == kinds) || ...);
}

// Quoted code can be open for a function that it has yet to call, without holding a variable.
bool is_ground(const Term& term) {
  bool ground = true;
  map_variables(term, [&](std::uint32_t index) {
    ground = false;
    return Term::variable(index);
  });
  return ground;
}

template <bool (*holds)(const Term&)>
bool test(Call& call) {
  return holds(call[0]);
}

struct Type {
  std::string_view name;
  bool (*holds)(const Term&);
};

constexpr Type types[] = {
    {"number", is_number},
    {"atom", is_atom},
    {"literal", is_literal},
    {"string", is_string},
    {"list", is_list},
    {"set", is_collection<Collection::Kind::Set>},
    {"map", is_collection<Collection::Kind::Map>},
    {"structure", is_compound},
    {"rule", is_rule},
    {"plan", is_body},
    {"queue", is_collection<Collection::Kind::Queue, Collection::Kind::PriorityQueue>},
    {"ground", is_ground},
    {"free", is_unbound},
};

bool type(Call& call) {
  if (!is_unbound(call[1])) {
    return call[1].is_atom() && std::ranges::any_of(types, [&](const Type& candidate) {
             return candidate.name == call[1].name() && candidate.holds(call[0]);
           });
  }
  const auto applies = [&](const Type& candidate) { return candidate.holds(call[0]); };
  const Type* const end = std::end(types);
  const Type* const found = std::find_if(types + count_in(call.state()), end, applies);
  if (found == end) return false;
  if (const Type* const next = std::find_if(found + 1, end, applies); next != end)
    call.retry(whole_number(next - types));
  return call.give(1, Term::atom(found->name));
}

bool add_annot(Call& call) {
  // Walks through lists only, reading each of their other elements as if annotated.
  struct Annotating : RewritePolicy {
    static bool affects(const Term& term) { return term.is_cons(); }
    const Term& follow(const Term& term) {
      return term.is_cons() ? term : element = annotate(term, annotations);
    }
    Term annotations;
    Term element{};
  };
  return call.unify(rewrite(call[0], Annotating{{}, list_of({call[1]})}), call[2]);
}

bool add_nested_source(Call& call) {
  return call.unify(with_nested_source(call[0], call[1]), call[2]);
}

bool remove_source_annot(Call& call) { return call.unify(strip_sources(call[0]), call[1]); }

bool copy_term(Call& call) { return call.give(1, call.attach(call.detach(call[0]))); }

bool get_src_info(Call& call) {
  const Term& first = call[0].has(words.body) ? call[0][0] : call[0];
  if (!is_literal(first)) return false;
  const Term& literal = first.is(Role::Step) ? first[0] : first;
  ListBuilder missing;
  for (const Term& annotation : annotations_for(call.span_of(literal.functor())))
    if (!find_annotation(literal.annotations(), annotation.functor())) missing.add(annotation);
  return call.give(1, annotate(literal, annotation_set(missing.finish())));
}

constexpr Builtin terms_table[] = {
    {.name = ".atom",
     .signature = "?Term",
     .doc = "Holds for a name without arguments, annotations or `~`.",
     .example = ".atom(home); not .atom(at(home))",
     .run = test<is_atom>},
    {.name = ".number",
     .signature = "?Term",
     .doc = "Holds for a number, and for arithmetic that waits for a variable.",
     .example = R"(.number(2.5); not .number("2.5"))",
     .run = test<is_number>},
    {.name = ".string",
     .signature = "?Term",
     .doc = "Holds for a string.",
     .example = R"(.string("home"); not .string(home))",
     .run = test<is_string>},
    {.name = ".list",
     .signature = "?Term",
     .doc = "Holds for a list, even one that ends in a variable.",
     .example = ".list([]); .list([a | _]); not .list(a)",
     .run = test<is_list>},
    {.name = ".literal",
     .signature = "?Term",
     .doc = "Holds for anything with a functor: an atom, a literal, a formula or quoted code.",
     .example = ".literal(~at(home)); not .literal([a])",
     .run = test<is_literal>},
    {.name = ".structure",
     .signature = "?Term",
     .doc = "Holds for a list, and for all that `.literal` holds for.",
     .example = ".structure(at(home)); .structure([a]); not .structure(1)",
     .run = test<is_structure>},
    {.name = ".ground",
     .signature = "?Term",
     .doc = "Holds if there is no unbound variable in `Term`.",
     .example = ".ground(at(1, 2)); not .ground(at(1, _))",
     .run = test<is_ground>},
    {.name = ".internal_action",
     .signature = "?Term",
     .doc = "Holds for a call of an internal action, which it does not run.",
     .example = ".internal_action(.print(1)); not .internal_action(print(1))",
     .run = test<is_internal_action>},
    {.name = ".type",
     .signature = "?Term, ?Type",
     .doc = "Gives each of these that describes `Term`: `number`, `atom`, `literal`, `string`, "
            "`list`, `set`, `map`, `structure` (never an atom), `rule`, `plan` (a quoted body), "
            "`queue`, `ground` and `free`.",
     .example = ".findall(T, .type(home, T), L); L == [atom, literal, ground]",
     .run = type,
     .traits = Builtin::Backtracks},
    {.name = ".add_annot",
     .signature = "+Term, ?Annotation, -Annotated",
     .doc = "Adds an annotation to a literal, or to each literal in a list.",
     .example = ".add_annot([a, b], new, L); L == [a[new], b[new]]",
     .run = add_annot},
    {.name = ".add_nested_source",
     .signature = "+Term, +Source, -Annotated",
     .doc = "Makes `Source` the only source of a literal, or of each in a list. Earlier sources "
            "become annotations of the new one.",
     .example = ".add_nested_source(a[source(ann)], bob, X); X == a[source(bob)[source(ann)]]",
     .run = add_nested_source},
    {.name = ".remove_source_annot",
     .signature = "+Term, -Stripped",
     .doc = "Removes the sources of a literal or of a plan's label, or of each in a list.",
     .example = ".remove_source_annot(a[source(ann), new], X); X == a[new]",
     .run = remove_source_annot},
    {.name = ".copy_term",
     .signature = "?Term, -Copy",
     .doc = "Copies `Term`, with a new variable for each of its unbound ones.",
     .example = ".copy_term(pair(X, X), pair(1, Y)); Y == 1; not .ground(X)",
     .run = copy_term},
    {.name = ".rename_apart",
     .signature = "?Term, -Copy",
     .doc = "Another name for `.copy_term`.",
     .example = ".rename_apart(at(X), at(home)); not .ground(X)",
     .run = copy_term},
    {.name = ".get_src_info",
     .signature = "+Term, -Literal",
     .doc = "Gives a literal, or the literal of a body's first step, with the `code_src` and "
            "`code_line` where it is written: "
            "in this step, or in one that led to it. For any other term both are `no_code`.",
     .example = ".get_src_info({ !go(home) }, go(home)[code_line(Line)]); .number(Line)",
     .run = get_src_info},
};

}  // namespace

BuiltinGroup terms() { return {"Terms", terms_table}; }

}  // namespace tenet::builtins
