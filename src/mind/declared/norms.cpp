// What makes a norm more than a desire. An instance is in force from when it arises until it ends,
// and each of those happens once, so each obligation has exactly one outcome.
#include <fmt/format.h>

#include "mind/declared/state.hpp"
#include "mind/restore.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"

namespace tenet {
namespace {

// A namespace or an annotation only says where an action goes.
Term bare_action(const Term& action) {
  return with_annotations(with_space(action, words.default_space), Term::nil());
}

bool may_cover(const Term& pattern, const Term& action) {
  return pattern.is_qualified()
             ? action.has(pattern.functor())
             : pattern.name() == action.name() && pattern.arity() == action.arity();
}

Term reason_annotation(const std::string& reason) {
  return Term::structure("reason", {Term::string(reason)});
}

}  // namespace

int Deliberator::own_standing(const Instance& instance) const {
  if (desire_of(instance).is_norm) return catalog_.obligation_standing;
  const bool is_only_a_subgoal =
      !instance.callers.empty() && !instance.when_holds && !instance.stays;
  return is_only_a_subgoal ? std::min(0, catalog_.obligation_standing) : 0;
}

bool Deliberator::is_owed(const Instance& instance) {
  if (instance.is_discharged) return false;
  return instance.when_has_held ? instance.when_holds : !instance.callers.empty();
}

void Deliberator::announce(const Instance& norm, std::string_view event, const Term& annotations) {
  const Restore cause(mind_.last_change, norm.entry);
  mind_.post({.literal = with_annotations(Term::structure(event, {norm.goal}), annotations)});
}

// `to` is how it would have ended as a desire.
void Deliberator::conclude_norm(Instance& instance, std::string_view to,
                                const std::string& reason) {
  struct Ending {
    std::string_view word;
    std::string_view event;
  };
  const bool is_prohibition = desire_of(instance).is_prohibition();
  const bool is_violated = !is_prohibition && is_owed(instance) && !instance.is_impossible;
  const Ending ending = to == "achieved" ? Ending{"fulfilled", "oblFulfilled"}
                        : is_violated    ? Ending{"violated", "oblUnfulfilled"}
                                         : Ending{"withdrawn", "oblInactive"};
  move_to(instance, InstanceState::Ended, to,
          fmt::format("the {} is {}: {}", is_prohibition ? "prohibition" : "obligation",
                      ending.word, reason));
  announce(instance, ending.event, list_of({reason_annotation(reason)}));
}

// It has no plans, and is dormant for as long as it is in force.
void Deliberator::check_prohibition(std::uint32_t index) {
  Instance& instance = state_.instances[index];
  if (!instance.is_late && instance.when_holds) return;
  end(index, instance.is_breached ? "dropped" : "achieved",
      instance.is_late ? "its time is up" : "its `when` no longer holds", {});
}

// Oldest first.
Vector<std::uint32_t> Deliberator::prohibitions_of(const Term& action, bool violable) {
  Vector<std::uint32_t> found;
  for (const std::uint32_t number : catalog_.prohibitions) {
    const DesireDeclaration& norm = catalog_.declarations->desires[number];
    for (const Term& pattern : norm.forbidden) {
      if (norm.is_violable != violable || !may_cover(pattern, action)) continue;
      Bindings bindings;
      Vector<Term> values(norm.variables.size());
      for (std::size_t i = 0; i < values.size(); ++i) bindings.fresh();
      if (!bindings.unify(bare_action(pattern), bindings.attach(bare_action(action)), mind_))
        continue;
      const Bindings::Mark before = bindings.mark();
      for (const std::uint32_t index : live_instances(bindings.resolve(norm.head))) {
        bindings.restore(before);
        if (!bindings.unify(norm.head, state_.instances[index].goal, mind_)) continue;
        for (std::uint32_t i = 0; i < values.size(); ++i) {
          const Term value = bindings.resolve(Term::variable(i));
          values[i] = value.is_open() ? Term() : value;
        }
        if (!norm.exception || test(norm.exception, values) != Truth::True) found.push_back(index);
      }
    }
  }
  std::ranges::sort(found, {},
                    [this](std::uint32_t index) { return state_.instances[index].serial; });
  found.erase(std::ranges::unique(found).begin(), found.end());
  return found;
}

std::optional<std::string> Deliberator::objection(const Term& action, EntryId cause,
                                                  const Span& at) {
  const Vector<std::uint32_t> norms = prohibitions_of(action, false);
  if (norms.empty()) return std::nullopt;
  const Instance& norm = state_.instances[norms.front()];
  std::string reason =
      fmt::format("the norm {} forbids {}", in_words(norm.goal), in_words(bare_action(action)));
  if (mind_.society.traces_declared)
    mind_.society.trace({.kind = TraceEntry::Kind::Action,
                         .subject = readable(action),
                         .to = "failed",
                         .reason = reason,
                         .causes = {norm.entry, cause},
                         .at = at});
  return reason;
}

bool Deliberator::screen(Intention& intention, const Term& action) {
  if (catalog_.prohibitions.empty()) return false;
  const Term call = renumbered(action);
  const std::uint32_t unknowns = agent_.unknowns;
  if (prohibitions_of(call, false).empty()) return false;
  if (mind_.await_refresh(intention, unknowns, false)) return true;
  if (const auto reason = objection(call, mind_.cause_of(intention), mind_.current_span(intention)))
    throw StepError("forbidden", *reason);
  return false;
}

void Deliberator::note_breaches(const Term& action, EntryId cause) {
  if (catalog_.prohibitions.empty()) return;
  const Term call = renumbered(action);
  for (const std::uint32_t index : prohibitions_of(call, true)) {
    Instance& norm = state_.instances[index];
    const std::string reason = "it forbids " + in_words(bare_action(call));
    norm.is_breached = true;
    norm.cause = cause;
    move_to(norm, InstanceState::Dormant, "dormant", "the prohibition is violated: " + reason);
    announce(norm, "oblUnfulfilled",
             list_of({Term::structure("action", {bare_action(call)}), reason_annotation(reason)}));
  }
}

}  // namespace tenet
