// What happens when a step fails: the search for a `-!` plan, or the report that there is none.
#include <fmt/format.h>

#include "mind/choice/imagination.hpp"
#include "mind/declared/deliberator.hpp"
#include "mind/footprint.hpp"
#include "mind/names.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"
#include "term/print.hpp"

namespace tenet {
namespace {

constexpr std::size_t max_reported_goals = 12;

TriggerKind failure_kind(TriggerKind kind) {
  return kind == TriggerKind::Test ? TriggerKind::TestFailed : TriggerKind::AchieveFailed;
}

// Null where the frame has not begun, or is one of the VM's own.
const Plan::Step* written_step(const Intention& intention, const Frame& frame) {
  if (frame.step == nullptr || frame.has(Frame::Inline)) return nullptr;
  const Plan* plan = frame.has(Frame::Pending) ? intention.poster : frame.plan;
  return plan->is_builtin ? nullptr : &plan->steps[frame.step->operand];
}

// The formula of the top frame's step, with the values that its variables have now.
Term failed_formula(const Intention& intention) {
  const Frame& frame = intention.top();
  const Term& step = frame.plan->steps[frame.step->operand].formula;
  try {
    return intention.bindings.resolve(frame.plan->in_frame(step, frame.base));
  } catch (const StepError&) {
    return frame.plan->in_frame(step, frame.base);
  }
}

bool is_mistake(const Term& failure) {
  constexpr std::array<std::string_view, 6> mistakes{
      "wrong_type",  "wrong_arguments",        "arithmetic_error",
      "no_relevant", "body_var_without_value", "cycle"};
  return std::ranges::any_of(mistakes,
                             [&](std::string_view error) { return has_error(failure, error); });
}

// `base`, less the annotations that have the functor of one in `overrides`, and with those.
Term overridden(const Term& base, const Term& overrides) {
  ListBuilder kept;
  for (const Term& annotation : elements(base))
    if (!annotation.has_functor() || !find_annotation(overrides, annotation.functor()))
      kept.add(annotation);
  // Both are nearly always in order already.
  return annotation_union(annotation_set(kept.finish()),
                          annotation_set(ListBuilder(overrides).finish()));
}

}  // namespace

Span Mind::current_span(const Intention& intention) const {
  for (std::uint32_t depth = intention.frames.size(); depth-- > 0;)
    if (const Plan::Step* step = written_step(intention, intention.frames[depth]))
      return step->span;
  if (intention.frames.empty()) return {};
  for (const Clause& goal : agent.plans->initial_goals)
    if (goal.term.has(intention.functor(intention.frames[0]))) return goal.span;
  return {};
}

Failure Mind::failure_of_step(Intention& intention) {
  if (stated_failure) return *std::exchange(stated_failure, std::nullopt);
  const Term step = failed_formula(intention);
  if (step.is(Role::InternalAction)) return {"ia_failed"};
  const std::string text =
      to_text(step.is(Role::Step) ? step[0] : step,
              {.variable_name = variable_names(intention), .abbreviate_after = 200});
  if (step.is(Role::Step)) return {"test_goal_failed", fmt::format("Failed to test '{}'", text)};
  return {"constraint_failed", fmt::format("Constraint {} was not satisfied", text)};
}

// The annotations for the failure event, detached.
Term Mind::describe_failure(Intention& intention, const Failure& failure) {
  if (failure.id.empty()) return failure.annotations;
  const Frame& top = intention.top();
  Term code = top.has(Frame::Pending) || top.step == nullptr
                  ? goal_of(intention, intention.frames.size() - 1)
                  : failed_formula(intention);
  if (code.is(Role::Step)) code = Term(code[0]);
  ListBuilder usual;
  usual.add(Term::structure(names.code, {code}));
  for (Term& annotation : annotations_for(current_span(intention)))
    usual.add(std::move(annotation));
  usual.add(Term::structure(names.error_msg, {Term::string(failure.message)}));
  // As in Jason, an `error` given to `.fail` stands beside the usual one.
  return renumbered(
      annotation_union(overridden(usual.finish(), failure.annotations),
                       list_of({Term::structure(names.error, {Term::atom(failure.id)})})));
}

// The innermost goal that has a failure plan. One whose handler is running has had its turn.
std::uint32_t Mind::find_handled_frame(const Intention& intention, std::uint32_t from) const {
  for (std::uint32_t depth = from; depth != no_frame; --depth) {
    // A desire's failure plan waits until it is out of plans.
    if (depth == 0 && intention.purpose == Purpose::Pursuit) break;
    const Frame& frame = intention.frames[depth];
    if (frame.has(Frame::Handler)) {
      depth = frame.handles;
    } else if (frame.is_goal() &&
               has_plans(intention, failure_kind(frame.kind), intention.functor(frame))) {
      return depth;
    }
  }
  return no_frame;
}

// The intention must be in no queue or wait.
void Mind::fail(Intention& intention, const Failure& failure) {
  if (agent.filters_options) agent.extra().options = {};
  const std::uint32_t top = intention.frames.size() - 1;
  const bool handler_is_missing =
      intention.top().has(Frame::Handler) && intention.top().has(Frame::Pending);
  const Term annotations = handler_is_missing ? goal_of(intention, top).annotations()
                                              : describe_failure(intention, failure);
  const std::uint32_t depth =
      handler_is_missing ? no_frame
                         : find_handled_frame(intention, failure.is_past_top ? top - 1 : top);
  if (agent.plans->has_meta_plans && !handler_is_missing) {
    // Jason reports a missed deadline as it does `.fail_goal`.
    const bool is_imposed = failure.id.empty() || failure.id == "deadline_reached";
    announce_top_goal(intention, "failed",
                      Term::atom(is_imposed ? "drop_by_fail_goal" : failure.id));
    if (depth != no_frame && !is_imposed)
      announce_top_goal(intention, "executing", Term::atom("has_failure_plan"));
  }
  if (!leave_forks(intention, depth == no_frame ? 0 : depth, true))
    return end(intention, PlanEnd::Failed, annotations);
  if (depth == no_frame) return abandon(intention, annotations, !failure.id.empty());

  if (society.tracing) trace_end(intention, depth, PlanEnd::Failed, annotations);
  if (intention.purpose == Purpose::Imagined) society.imagination->note_handled(depth, annotations);

  // The handler sees the goal as it was when its plan was chosen. The frames above stay, to be
  // looked at.
  Bindings& bindings = intention.bindings;
  const Frame handled = intention.frames[depth];
  intention.cut(handled.choices);
  if (!intention.top().has(Frame::Pending)) bindings.restore(intention.top().chosen);
  bindings.undo(handled.chosen.trail);
  for (Frame& frame : intention.frames.from(depth)) {
    frame.chosen.trail = handled.chosen.trail;
    if (frame.has(Frame::Pending)) frame.step = nullptr;
  }
  for (; !intention.deadlines.empty() && intention.deadlines.back().depth >= depth;
       intention.deadlines.pop_back())
    cancel_timer(intention.deadlines.back().timer);

  const Term attached = bindings.attach(annotations);  // First, since it may move the cells.
  Term all = overridden(intention.annotations(handled), attached);
  bindings.cells.push(intention.functor(handled));
  bindings.cells.push(std::move(all));
  const std::uint32_t goal = bindings.cells.size();
  for (std::uint32_t i = 0; i < intention.functor(handled).arity(); ++i)
    bindings.cells.push(bindings.deref(bindings.cells[handled.goal + i]));
  const std::uint8_t flags = Frame::Pending | Frame::Handler | (handled.flags & Frame::Qualified);
  intention.push_frame(failure_kind(handled.kind), goal, flags).handles = depth;
  publish_event(intention);
  settle_up(intention, depth, Sequel::Recover);
}

void Mind::report_failure(Intention& intention, const Term& annotations) {
  Problem problem{
      .code = "goal-failed",
      .span = current_span(intention),
      .message = fmt::format("[{}] {}", agent.name.name(), tenet::cause_of(annotations))};
  if (intention.top().has(Frame::Handler) && intention.top().has(Frame::Pending))
    problem.help = fmt::format("there are plans for {}, but none applies",
                               describe_goal(intention, intention.frames.size() - 1));
  std::size_t unreported = 0;
  for (std::uint32_t depth = intention.frames.size(); depth-- > 0;) {
    const Frame& frame = intention.frames[depth];
    const Plan::Step* step = frame.has(Frame::Pending) ? nullptr : written_step(intention, frame);
    if (step == nullptr) continue;
    if (problem.notes.size() < max_reported_goals) {
      problem.notes.push_back({step->span, "in " + describe_goal(intention, depth)});
    } else {
      ++unreported;
    }
  }
  if (unreported > 0)
    problem.notes.push_back({{}, fmt::format("and {} goals further out", unreported)});
  if (intention.purpose == Purpose::Pursuit) {
    problem.severity = Problem::Severity::Warning;
    problem.code = "run-time";
  }
  society.report(std::move(problem));
}

// A desire goes on to its next plan without a word, unless the failure is a mistake in the program.
void Mind::abandon(Intention& intention, const Term& annotations, bool is_own) {
  const bool is_reported =
      intention.purpose == Purpose::None || intention.purpose == Purpose::Undo ||
      intention.purpose == Purpose::Thought ||
      (intention.purpose == Purpose::Pursuit && is_own && is_mistake(annotations)) ||
      (intention.purpose == Purpose::Epilogue && Deliberator(*this).has_failed_alone(intention));
  if (is_reported && error_of(annotations)) report_failure(intention, annotations);
  if (agent.plans->has_meta_plans) {
    announce_top_goal(intention, "finished");
    for (std::uint32_t depth = intention.frames.size() - 1; depth-- > 0;)
      announce_end(intention, depth, "failed");
  }
  end(intention, PlanEnd::Failed, annotations);
}

// The estimate also counts what the agent made and sent away, so the truth is measured first.
void Mind::enforce_memory_limit() {
  const std::int64_t limit = society.limits.agent_bytes;
  const auto used = static_cast<std::int64_t>(footprint(agent));
  agent.memory_estimate = std::min(used, limit - limit / 8);
  if (used <= limit) return;

  const StepError error(
      "memory_limit", fmt::format("the agent has reached its memory limit of {} MB", limit >> 20));
  Vector<Intention*> intentions = all_intentions();
  std::erase_if(intentions,
                [](const Intention* each) { return each->state == Intention::State::Held; });
  if (!intentions.empty()) {
    Intention& largest = **std::ranges::max_element(intentions, {}, [this](const Intention* each) {
      return std::pair(each->handle == agent.preempted || each->state != Intention::State::Waiting,
                       each->bindings.cells.size());
    });
    if (agent.preempted == no_handle || agent.preempted == largest.handle) {
      agent.preempted = no_handle;
      agent.extra().query_work = 0;
      withdraw(largest);
      recover(largest, error);
    }
  }
  // Goals or messages that multiply are not stopped by failing one of them.
  if (used <= limit + limit / 4 || agent.preempted != no_handle) return;
  if (std::cmp_less_equal(footprint(agent), limit)) return;
  society.report({.code = "goal-failed",
                  .message = fmt::format("[{}] {}, and has dropped its intentions, events and mail",
                                         agent.name.name(), error.what())});
  agent.mailbox = {};
  for (const Event& event : agent.events.extract_if([](const Event& /*event*/) { return true; }))
    discard(event);
  for (const Handle handle : agent.run_queue.extract_if([](Handle /*handle*/) { return true; }))
    end(agent.intention(handle), PlanEnd::Dropped);
  for (Intention* intention : all_intentions()) interrupt(*intention, {Interrupt::Kind::Drop});
  agent.events = {};
}

}  // namespace tenet
