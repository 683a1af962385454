// Trace entries for plain beliefs, plans and messages. Nothing here may change what an agent does.
#include <fmt/format.h>

#include "mind/declared/deliberator.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"

namespace tenet {
namespace {

constexpr std::size_t max_plans_listed = 20;

std::string text_of_id(const Intention& intention) { return std::to_string(intention.id); }

TraceLevel level_of_plan(const Intention& intention, std::uint32_t depth) {
  return Mind::is_plan_of_desire(intention, depth) ? TraceLevel::Declared : TraceLevel::All;
}

std::string_view why_untried(const Plan& plan) {
  return plan.is_marked ? "it is not for these arguments" : "it does not apply";
}

}  // namespace

EntryId Mind::cause_of(const Intention& intention) const {
  return intention.has_duties() && intention.duties().latest != 0 ? intention.duties().latest
                                                                  : cause;
}

EntryId Mind::current_cause() const { return current != nullptr ? cause_of(*current) : cause; }

Origin Mind::origin_of_change(const Term& annotations) const {
  if (stated_origin) return *stated_origin;
  const Term source =
      annotations.identical(words.from_self) ? Term() : find_annotation(annotations, words.source);
  if (current != nullptr && !current->frames.empty()) {
    const std::uint32_t depth = current->event_frame();
    const Plan* plan = current->frames[depth].plan;
    if (plan != nullptr && !plan->is_builtin) return {Origin::How::Plan, plan->source.term[1]};
  }
  if (!source || source[0].identical(words.percept) || source[0].identical(words.self))
    return {Origin::How::Percept};
  return {Origin::How::Message, source[0]};
}

Span Mind::span_of_change() const {
  if (place_of_change != nullptr) return *place_of_change;
  return current != nullptr ? current_span(*current) : Span();
}

void Mind::trace_belief(const Term& functor, std::span<const Term> args, const Term& annotations,
                        std::string_view to) {
  last_change = society.trace({.subject = readable(make_literal(functor, args, Term::nil())),
                               .to = to,
                               .reason = origin_of_change(annotations).text(),
                               .causes = {current_cause()},
                               .at = span_of_change(),
                               .details = {{"annotations", readable(annotations)}},
                               .level = TraceLevel::All});
}

void Mind::trace_message(const Message& message, const Term& peer, bool is_sent) {
  // As the `agent` of an entry has it.
  const std::string name = peer.is_atom() ? std::string(peer.name()) : in_words(peer);
  const EntryId entry =
      society.trace({.kind = TraceEntry::Kind::Message,
                     .subject = readable(message.content),
                     .to = is_sent ? "sent" : "received",
                     .reason = fmt::format("{} {} {}", in_words(message.performative),
                                           is_sent ? "to" : "from", name),
                     .causes = {is_sent ? current_cause() : 0},
                     .at = is_sent ? span_of_change() : Span(),
                     .details = {{"performative", readable(message.performative)}, {"peer", name}},
                     .level = TraceLevel::All});
  if (!is_sent) cause = entry;
}

void Mind::trace_action(Intention& intention, std::string_view to, std::string reason) {
  const EntryId entry = society.trace({.kind = TraceEntry::Kind::Action,
                                       .subject = readable(intention.wait.subject),
                                       .to = to,
                                       .reason = std::move(reason),
                                       .causes = {cause_of(intention)},
                                       .at = current_span(intention),
                                       .level = TraceLevel::All});
  intention.duties().latest = entry;
}

void Mind::note_rejected_plan(const Intention& intention) {
  Selection& selection = agent.extra().selection;
  const Explanation context = std::exchange(selection.context, {});
  const bool is_unknown = std::exchange(selection.unknowns, agent.unknowns) != agent.unknowns;
  if (!context.empty() && selection.rejected.size() < max_plans_listed)
    selection.rejected.emplace_back(intention.top().plan, context.text(is_unknown));
}

std::string Mind::plans_passed_over(const Intention& intention, bool has_plan) {
  const Frame& frame = intention.top();
  const Selection selection = std::exchange(agent.extra().selection, {});
  const bool is_pursuit = intention.purpose == Purpose::Pursuit && intention.frames.size() == 1;
  std::string text;
  std::size_t listed = 0;
  for (const Plan* plan : agent.plans->plans_for(frame.kind, intention.functor(frame)).plans()) {
    const bool is_chosen = has_plan && plan == frame.plan;
    if ((is_chosen && !selection.has_tried_all) || listed == max_plans_listed) break;
    if (plan->is_builtin) continue;
    const auto rejected =
        std::ranges::find(selection.rejected, plan, &std::pair<const Plan*, std::string>::first);
    if (is_chosen && rejected == selection.rejected.end()) continue;
    const bool was_tried = is_pursuit && Deliberator(*this).has_tried(intention, *plan);
    const Span& span = plan->source.span;
    text += fmt::format("{}{}:{}: {}", listed++ > 0 ? "\n" : "", span.file ? span.file->path() : "",
                        span.file ? span.line() : 0,
                        rejected != selection.rejected.end()
                            ? std::string_view(rejected->second)
                            : (was_tried ? "it was already tried" : why_untried(*plan)));
  }
  return text;
}

void Mind::trace_start(Intention& intention, EntryId because, std::string_view reason) {
  std::uint32_t depth = intention.frames.size() - 1;
  const Frame& frame = intention.top();
  const std::string passed_over = plans_passed_over(intention, true);
  if (frame.plan->is_builtin) return;
  const Term event = Term::structure(functor_of(frame.kind),
                                     {with_annotations(goal_of(intention, depth), Term::nil())});
  const Term context =
      as_of(intention, no_frame, frame.plan->in_frame(frame.plan->source.term[2], frame.base));
  TraceEntry entry{.kind = TraceEntry::Kind::Intention,
                   .subject = readable(event),
                   .to = "started",
                   .reason = context.identical(words.true_atom)
                                 ? "it is the first plan that applies"
                                 : "its context holds: " + in_words(context),
                   .causes = {because},
                   .at = frame.plan->source.span,
                   .details = {{"intention", text_of_id(intention)}}};
  if (!reason.empty()) entry.reason = reason;
  if (!passed_over.empty()) entry.details.emplace_back("plans", passed_over);
  if (frame.has(Frame::Tail)) trace_end(intention, --depth, PlanEnd::Finished);
  open_entry(intention, depth, std::move(entry));
}

void Mind::trace_routine(Intention& intention, const Span& span, std::string_view reason,
                         EntryId because) {
  open_entry(intention, 0,
             {.kind = TraceEntry::Kind::Intention,
              .subject = std::string(intention.functor(intention.top()).name()),
              .to = "started",
              .reason = std::string(reason),
              .causes = {because},
              .at = span,
              .details = {{"intention", text_of_id(intention)}}});
}

void Mind::open_entry(Intention& intention, std::uint32_t depth, TraceEntry entry) {
  entry.level = level_of_plan(intention, depth);
  Duties& duties = intention.duties();
  duties.traced.push_back({depth, 0, intention.id, entry.subject, entry.at});
  duties.latest = duties.traced.back().entry = society.trace(std::move(entry));
}

void Mind::trace_state(Intention& intention, std::string_view to, std::string reason) {
  if (!intention.has_duties() || intention.duties().traced.empty()) return;
  const TracedPlan& plan = intention.duties().traced.back();
  const Span step = to == "failed" ? current_span(intention) : Span();
  intention.duties().latest =
      society.trace({.kind = TraceEntry::Kind::Intention,
                     .subject = plan.subject,
                     .to = to,
                     .reason = std::move(reason),
                     .causes = {to == "stopped" ? current_cause() : 0, plan.entry},
                     .at = step.file ? step : plan.span,
                     .details = {{"intention", std::to_string(plan.intention)}},
                     .level = level_of_plan(intention, plan.depth)});
}

void Mind::trace_end(Intention& intention, std::uint32_t depth, PlanEnd how, const Term& failure) {
  if (!intention.has_duties()) return;
  Duties& duties = intention.duties();
  for (; !duties.traced.empty() && duties.traced.back().depth >= depth; duties.traced.pop_back()) {
    if (how == PlanEnd::Finished) {
      trace_state(intention, "finished", "its last step is done");
    } else if (how == PlanEnd::Failed) {
      trace_state(intention, "failed", tenet::cause_of(failure));
    } else {
      trace_state(
          intention, "stopped",
          std::string(stopping_ ? stopping_->reason
                                : (how == PlanEnd::Succeeded ? "its goal was declared achieved"
                                                             : "it was dropped")));
    }
  }
  if (how == PlanEnd::Finished && !duties.traced.empty())
    duties.latest = duties.traced.back().entry;
}

}  // namespace tenet
