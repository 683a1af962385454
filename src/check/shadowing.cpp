#include "check/shadowing.hpp"

#include <algorithm>
#include <map>

#include "term/bindings.hpp"
#include "term/code.hpp"
#include "term/list.hpp"
#include "term/order.hpp"

namespace tenet::checker {
namespace {

// The parts of a trigger's literal that rule out some events.
using Shape = std::vector<std::size_t>;

// Keeps the work for each plan constant.
constexpr std::size_t most_shapes = 16;

Shape shape_of(const Term& literal) {
  if (!literal.is_structure()) return {};
  std::map<std::uint32_t, int> occurrences;
  for (std::vector<const Term*> pending{&literal}; !pending.empty();) {
    const Term& term = *pending.back();
    pending.pop_back();
    if (term.is_variable()) ++occurrences[term.index()];
    if (!term.has_parts() || !term.is_open()) continue;
    for (const Term& part : term.parts()) pending.push_back(&part);
  }
  Shape shape;
  for (std::size_t i = 0; i < literal.arity(); ++i)
    if (!literal[i].is_variable() || occurrences[literal[i].index()] > 1) shape.push_back(i);
  if (!literal.annotations().is_nil()) shape.push_back(literal.arity());
  return shape;
}

// Equal for two literals whose parts in `shape` differ only in the names of variables.
Term parts_in(const Shape& shape, const Term& literal) {
  ListBuilder parts;
  for (const std::size_t i : shape)
    parts.add(i < literal.arity() ? literal[i] : literal.annotations());
  return renumbered(parts.finish());
}

// A plain variable does not match a term in a namespace.
bool names_a_namespace(const Term& term) {
  return term.is_qualified() || (term.is(Role::Decorated) && !term[0].has(words.default_space));
}

// Annotations such as `priority(2)` are there for a selection function, or mark a test.
bool has_marked_label(const Term& plan) {
  return std::ranges::any_of(elements(plan[0].annotations()), [](const Term& annotation) {
    return !annotation.is_atom() || annotation.name() != "atomic";
  });
}

// A plan that a pattern adds has the place of its directive.
bool is_written(const Clause& plan) {
  constexpr std::string_view first_signs = "@+-^";
  return first_signs.find(plan.span.file->text()[plan.span.begin]) != std::string_view::npos;
}

// The plans with no context that have been seen so far.
class CatchAlls {
 public:
  void add(const Clause& plan) {
    const Term& literal = plan.term[1][0];
    Shapes& shapes = by_event_[event_of(plan, literal.is_variable() ? Term() : literal.functor())];
    const Shape shape = shape_of(literal);
    if (shapes.size() < most_shapes || shapes.contains(shape))
      shapes[shape].try_emplace(parts_in(shape, literal), &plan);
  }

  const Clause* covering(const Clause& plan) const {
    const Term& literal = plan.term[1][0];
    if (!literal.is_literal() || std::ranges::any_of(literal.args(), names_a_namespace))
      return nullptr;
    const Clause* earlier = find(event_of(plan, literal.functor()), literal);
    return earlier != nullptr || literal.is_qualified() ? earlier
                                                        : find(event_of(plan, Term()), literal);
  }

 private:
  using Event = std::tuple<const SourceFile*, TriggerKind, std::uint64_t>;
  using Shapes = std::map<Shape, std::map<Term, const Clause*, TermLess>>;

  static Event event_of(const Clause& plan, const Term& functor) {
    return {plan.span.file.get(), variant<TriggerKind>(plan.term[1]), functor.bits()};
  }

  const Clause* find(const Event& event, const Term& literal) const {
    const auto shapes = by_event_.find(event);
    if (shapes == by_event_.end()) return nullptr;
    for (const auto& [shape, plans] : shapes->second)
      if (const auto found = plans.find(parts_in(shape, literal)); found != plans.end())
        return found->second;
    return nullptr;
  }

  std::map<Event, Shapes> by_event_;
};

// When a desire's plan fails or falls short, the next one is tried.
bool is_for_desire(const Clause& plan, const Facts& facts) {
  const Term goal = predicate_of(plan.term[1][0]);
  return variant<TriggerKind>(plan.term[1]) == TriggerKind::Achieve && goal &&
         facts.desires.find(goal) != nullptr;
}

void check_unit(const Unit& unit, const Facts& facts, Problems& problems) {
  CatchAlls catch_alls;
  for (const Clause& plan : unit.plans) {
    if (!is_written(plan) || has_marked_label(plan.term) || is_for_desire(plan, facts)) continue;
    const Term& literal = plan.term[1][0];
    if (const Clause* earlier = catch_alls.covering(plan)) {
      problems.push_back(
          {Problem::Severity::Warning,
           "unreachable-plan",
           plan.span_of(plan.term, 1),
           "this plan is never chosen",
           "plans are tried in order: move it up, or give the earlier one a context",
           {{earlier->span_of(earlier->term, 1), "this earlier plan takes all its events"}}});
    } else if (plan.term[2].identical(words.true_atom) &&
               (literal.is_literal() || literal.is_variable())) {
      catch_alls.add(plan);
    }
  }
}

}  // namespace

void check_shadowing(const Cast& cast, Problems& problems) {
  const auto passes_plans = [](const Member& member) { return member.facts.passes_plans; };
  if (cast.has_custom_classes || std::ranges::any_of(cast.members, passes_plans)) return;
  for (const Member& member : cast.members) {
    if (member.facts.manages_plans || member.is_incomplete) continue;
    for (const Unit& unit : member.units) check_unit(unit, member.facts, problems);
  }
}

}  // namespace tenet::checker
