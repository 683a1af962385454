// Builtins for declared beliefs, desires and actions.
#include "builtins/answers.hpp"
#include "builtins/groups.hpp"
#include "mind/declared/deliberator.hpp"
#include "term/literal.hpp"
#include "term/rewrite.hpp"

namespace tenet::builtins {
namespace {

bool stale(Call& call) {
  return answer_from(call, literal_pattern(call, 0), [&](ListBuilder& facts) {
    for (const Record& record : Deliberator(call.mind()).records(call[0], false))
      facts.add(record.fact);
  });
}

bool age(Call& call) {
  const Society& society = call.mind().society;
  society.note(Fate::Use::Age);
  return answer_from(call, Term::cons(literal_pattern(call, 0), call[1]), [&](ListBuilder& ages) {
    for (const Record& record : Deliberator(call.mind()).records(call[0], true)) {
      const Time whole_milliseconds = (society.clock.now - record.observed) / 1000;
      ages.add(Term::cons(record.fact, Term::number(static_cast<double>(whole_milliseconds))));
    }
  });
}

// On a shared belief it fails once, which pauses the query, and has its answer when it is retried.
bool swap_fact(Call& call) {
  Mind& mind = call.mind();
  if (&call.intention() != mind.current) call.error("it belongs in the body of a plan");
  Deliberator deliberator(mind);
  if (!call.state() && !deliberator.request_swap(renumbered(call.literal(0)), call.literal(1))) {
    call.retry(words.true_atom);
    mind.end_slice();
    return false;
  }
  const Term replaced = deliberator.take_swapped();
  return replaced && call.unify(call[0], replaced);
}

bool after(Call& call) {
  call.mind().society.note(Fate::Use::Clock);
  return Deliberator(call.mind()).is_after(call.number(0));
}

template <auto pairs>
bool ask_oneself(Call& call) {
  call.mind().society.note(Fate::Use::Reason);
  return answer_from(call, Term::cons(literal_pattern(call, 0), call[1]),
                     [&](ListBuilder& answers) {
                       Deliberator deliberator(call.mind());
                       for (const Term& pair : (deliberator.*pairs)(call[0])) answers.add(pair);
                     });
}

template <bool approved>
bool answer(Call& call) {
  call.mind().society.note(Fate::Use::Id);
  return Deliberator(call.mind())
      .answer_approval(static_cast<std::uint64_t>(call.integer(0)), approved);
}

bool yield(Call& call) {
  Deliberator(call.mind()).yield(calling_intention(call), renumbered(call.literal(0)));
  return true;
}

bool go_on_planning(Call& call) {
  return call.give(0, call.attach(Deliberator(call.mind()).go_on_planning(call.intention())));
}

bool propose_plan(Call& call) {
  Deliberator(call.mind()).take_proposal(call.intention(), call.list(0));
  return true;
}

constexpr Builtin declared_table[] = {
    {.name = ".stale",
     .signature = "?Fact",
     .doc = "Each fact of a declared belief that has gone stale.",
     .example = "+plain; not .stale(plain)",
     .run = stale,
     .reads = Reads::Beliefs,
     .traits = Builtin::Backtracks},
    {.name = ".age",
     .signature = "?Fact, -Milliseconds",
     .doc = "Each fact of a declared belief, fresh or stale, with the time since it was observed.",
     .example = "+plain; not .age(plain, _)",
     .run = age,
     .reads = Reads::Anything,
     .traits = Builtin::Backtracks},
    {.name = ".swap",
     .signature = "?Old, +New",
     .doc =
         "Replaces a fact of a declared belief in one move, or is false if `Old` does not hold. "
         "`none` stands "
         "for no fact under the key of `New`. Of several agents that swap a shared belief in one "
         "round, the one that has gone longest without winning comes first.",
     .example = "if (false) { .swap(none, holder(me)) }",
     .run = swap_fact,
     .traits = Builtin::Backtracks | Builtin::NotInContext},
    {.name = ".after",
     .signature = "+Time",
     .doc = "Holds once the clock has passed `Time`, in milliseconds since 1970. A condition that "
            "asks is "
            "looked at again at that time.",
     .example = "Soon = system.time + 20; .wait(.after(Soon))",
     .run = after,
     .reads = Reads::Beliefs},
    {.name = ".why",
     .signature = "?Term, -Text",
     .doc = "Each belief or live instance of a desire that matches, with the latest reason for its "
            "state.",
     .example = "+rain; .why(rain, Text); .string(Text)",
     .run = ask_oneself<&Deliberator::reasons>,
     .reads = Reads::Anything,
     .traits = Builtin::Backtracks},
    {.name = ".status",
     .signature = "?Goal, ?Status",
     .doc = "Each live instance of a desire that matches, with `option`, `dormant`, `waiting`, "
            "`intended` or `inhibited`.",
     .example = "not .status(undeclared, _)",
     .run = ask_oneself<&Deliberator::statuses>,
     .reads = Reads::Anything,
     .traits = Builtin::Backtracks},
    {.name = ".approve",
     .signature = "+Id",
     .doc = "Lets the action of `approval(Id, Action)` be sent. False if it no longer waits.",
     .example = "not .approve(0)",
     .run = answer<true>},
    {.name = ".deny",
     .signature = "+Id",
     .doc = "As `.approve`, but the action fails with `error(denied)`.",
     .example = "not .deny(0)",
     .run = answer<false>},
    {.name = ".yield",
     .signature = "+Fact",
     .doc = "In a `+!script::action` plan, reports a fact for the action's `yields`.",
     .example = "+{ +!script::look <- .yield(seen) }; look",
     .run = yield,
     .traits = Builtin::NotInContext},
    // The steps of the intention that serves `plan_with`.
    {.name = ".tenet.plan",
     .signature = "-Step",
     .run = go_on_planning,
     .traits = Builtin::NotInContext},
    {.name = ".tenet.propose",
     .signature = "+Steps",
     .run = propose_plan,
     .traits = Builtin::NotInContext},
    // What `undo { ... }` and `for (...) parallel { ... }` are as terms.
    {.name = ".undo", .signature = "?Body", .traits = Builtin::NotInContext},
    {.name = ".parallel", .signature = "?Query, ?Options, ?Body", .traits = Builtin::NotInContext},
};

}  // namespace

BuiltinGroup declared() { return {"Declared beliefs, desires and actions", declared_table}; }

}  // namespace tenet::builtins
