// The stored form of what an agent is doing: its mail, events and intentions.
#include "durable/damage.hpp"
#include "durable/scribe.hpp"

namespace tenet::durable {
namespace {

// Each is in the order of its enumeration.
constexpr std::array<std::string_view, 8> trigger_words{
    "added", "removed",     "achieve",       "achieve_failed",
    "test",  "test_failed", "achieve_state", "test_state"};
constexpr std::array<std::string_view, 4> origin_words{"external", "mail", "internal", "reaction"};
constexpr std::array<std::string_view, 3> stage_words{"sense", "deliberate", "act"};
constexpr std::array<std::string_view, 5> intention_words{"running", "ready", "posted", "waiting",
                                                          "held"};
constexpr std::array<std::string_view, 5> choice_words{"alternative", "condition", "round",
                                                       "beliefs", "internal_action"};
constexpr std::array<std::string_view, 10> purpose_words{
    "none",   "pursuit", "epilogue", "refresh", "thought",
    "script", "request", "undo",     "branch",  "planning"};
constexpr std::array<std::string_view, 3> sequel_words{"release", "recover", "go_on"};
constexpr std::array<std::string_view, 4> interrupt_words{"none", "succeed", "fail", "drop"};
static_assert(purpose_words.size() == static_cast<std::size_t>(Purpose::Planning) + 1);

struct FlagName {
  std::string_view name;
  std::uint8_t bit;
};
constexpr FlagName frame_flags[]{
    {"pending", Frame::Pending}, {"tail", Frame::Tail},     {"qualified", Frame::Qualified},
    {"inline", Frame::Inline},   {"atomic", Frame::Atomic}, {"conditional", Frame::Conditional},
    {"handler", Frame::Handler}, {"timed", Frame::Timed}};
constexpr FlagName query_flags[]{{"last", Instruction::Last},
                                 {"qualified", Instruction::Qualified},
                                 {"annotated", Instruction::Annotated},
                                 {"live", Instruction::Live}};
constexpr FlagName condition_flags[]{{"asks", Instruction::Asks},
                                     {"negation", Instruction::Negation},
                                     {"aggregate", Instruction::Aggregate}};

void describe_flags(Form& form, std::uint8_t& flags, std::span<const FlagName> names) {
  for (const auto& [name, bit] : names) {
    bool is_set = (flags & bit) != 0;
    form.field(name, is_set);
    if (is_set) flags |= bit;
  }
}

// How many variables there were, and how many had been bound.
void describe_mark(Form& form, std::string_view variables, std::string_view bound,
                   Bindings::Mark& mark, Bindings::Mark usual) {
  form.field(variables, mark.cells, usual.cells);
  form.field(bound, mark.trail, usual.trail);
}

void describe_message(Form& form, Message& message) {
  Term sender = form.is_reading() ? Term() : message.sender();
  form.field("from", sender);
  if (form.is_reading()) message.from = sender.identical(words.self) ? words.from_self : sender;
  form.field("performative", message.performative);
  form.field("content", message.content);
  form.field("id", message.id);
  form.field("reply_to", message.reply_to);
}

void describe_result(Form& form, ActionResult& result) {
  form.field("id", result.id);
  form.field("succeeded", result.succeeded);
  form.field("action", result.action);
  form.field("failure", result.failure);
  form.field("reason", result.reason);
  form.field("error", result.error);
  form.field("yields", result.yields, Term::nil());
}

void describe_properties(Form& form, Extras& extras) {
  std::vector<std::array<Term, 3>> properties;
  for (const auto& [space, values] : extras.namespace_properties)
    for (const auto& [key, value] : values) properties.push_back({space, key, value});
  form.records("namespace_properties", properties, [&](std::array<Term, 3>& property) {
    auto& [space, key, value] = property;
    form.field("namespace", space);
    form.field("key", key);
    form.field("value", value);
    extras.namespace_properties[space][key] = value;
  });
}

}  // namespace

void describe_awaiters(Form& form, std::string_view name, Vector<Awaiter>& awaiters) {
  form.records(name, awaiters, [&](Awaiter& awaiter) {
    form.field("slot", awaiter.handle, no_handle);
    form.field("id", awaiter.id);
  });
}

void Scribe::describe_agent(Form& form) {
  form.field("random", agent.random.state());
  form.field("serials", agent.serials);
  form.field("intentions_made", agent.intentions_made);
  form.field("unknowns", agent.unknowns);
  form.choice("stage", agent.stage, stage_words);
  form.field("has_tasks", agent.has_tasks);
  form.field("verbosity", agent.options.verbosity, edition.options.verbosity);
  form.field("asleep", agent.asleep);
  form.field("noting_reads", agent.noting_reads);
  form.field("atomic", agent.atomic, no_handle);
  form.field("in_query", agent.preempted, no_handle);
  form.field("ready", agent.run_queue);
  form.field("free_slots", agent.free_handles);
  form.records("mail", agent.mailbox, [&](Message& message) { describe_message(form, message); });
  form.records("events", agent.events, [&](Event& event) { describe(form, event); });
  if (agent.extras || form.is_reading()) describe(form, agent.extra());
}

void Scribe::describe(Form& form, Extras& extras) {
  form.field("woken", extras.woken);
  form.field("volatile_waits", extras.volatile_waits);
  form.field("revisions", extras.revisions);
  form.records("results", extras.results, [&](Box<ActionResult>& result) {
    if (!result) result = Box<ActionResult>::make();
    describe_result(form, *result);
  });
  form.records("meta_events", extras.meta_events, [&](Event& event) { describe(form, event); });
  form.records("suspended_events", extras.suspended_events,
               [&](Event& event) { describe(form, event); });
  form.field("cycles_without_mail", extras.cycles_without_mail);
  form.field("mail_taken_in", extras.mail_taken_in);
  form.field("cycles_until_mail", extras.cycles_until_mail);
  form.field("has_just_acted", extras.has_just_acted);
  describe_properties(form, extras);
  if (agent.preempted == no_handle) return;
  form.field("query_work", extras.query_work);
  if (agent.noting_reads)
    form.records("reads", extras.reads, [&](Topic& read) { topic(form, read); });
  // A hook is not stored, and nor are the further options that were kept for it.
  Vector<PlanOption>& accepted = extras.options.accepted;
  PlanOption option = accepted.empty() ? PlanOption() : accepted.front();
  plan(form, "option", option.plan);
  form.field("option_scope", option.enclosing, no_frame);
  form.field("option_variables", option.cells);
  form.field("option_rejected", extras.options.any_rejected);
  if (form.is_reading() && option.plan != nullptr) {
    option.label = words.no_label;
    accepted = {option};
  }
}

void Scribe::describe(Form& form, Event& event) {
  form.choice("kind", event.kind, trigger_words);
  form.choice("origin", event.origin, origin_words);
  form.field("intention", event.intention, no_handle);
  form.field("literal", event.literal);
  form.field("annotations", event.annotations);
  plan(form, "poster", event.poster);
  position(form, "step", event.step, event.poster);
  form.field("cause", event.cause);
}

void Scribe::describe(Form& form, Intention& intention) {
  form.field("id", intention.id);
  form.choice("state", intention.state, intention_words);
  form.field("suspended", intention.suspended);
  form.choice("purpose", intention.purpose, purpose_words);
  form.field("desire", intention.instance, no_instance);
  form.field("variables", intention.bindings.cells);
  form.field("bound", intention.bindings.trail);
  const bool has_poster = !intention.frames.empty() && intention.top().has(Frame::Pending) &&
                          intention.top().step != nullptr;
  if (has_poster || form.is_reading()) plan(form, "poster", intention.poster);
  form.records("frames", intention.frames, [&](Frame& frame) { describe(form, frame, intention); });
  form.field_if(!intention.choices.empty(), "choices", [&] {
    form.list(intention.choices.size(), [&](std::size_t index) {
      if (form.is_reading()) intention.choices.push({Choice::Kind::Branch, nullptr, 0, {}, 0, 0});
      form.record([&] { describe(form, intention.choices[index], intention); });
    });
  });
  form.records("returns", intention.continuations, [&](Continuation& continuation) {
    position(form, "to", continuation.pc, intention);
    form.field("base", continuation.base);
    form.field("outer", continuation.outer);
  });
  if (agent.preempted == intention.handle) describe_query(form, intention);

  form.field("atomic_frames", intention.atomic_frames);
  form.field("conditional_frames", intention.conditional_frames);
  form.field("owner", intention.owner);
  form.field("inherited_frames", intention.inherited_frames);
  form.record_if(intention.wait.serial != 0 || agent.preempted == intention.handle, "wait",
                 [&] { describe(form, intention.wait, intention); });
  form.records("forks", intention.forks, [&](ForkLink& link) {
    form.field("fork", link.fork);
    form.field("depth", link.depth);
  });
  form.records("deadlines", intention.deadlines, [&](Deadline& deadline) {
    timer_key(form, "timer", deadline.timer);
    form.field("depth", deadline.depth);
  });
  form.record_if(intention.has_duties(), "duties",
                 [&] { describe(form, intention.duties(), intention); });
}

// For one that has given way to other agents in the middle of a step.
void Scribe::describe_query(Form& form, Intention& intention) {
  position(form, "query", intention.pc, intention);
  form.field("base", intention.base);
  form.field("returns_to", intention.continuation);
  form.field("solutions", intention.solutions);
  form.field("next_plan", intention.next_plan);
  form.field("unknowns", intention.unknowns);
  form.choice("interrupt", intention.interrupt.kind, interrupt_words);
  form.field("interrupt_depth", intention.interrupt.depth);
}

void Scribe::describe(Form& form, Frame& frame, Intention& intention) {
  form.choice("kind", frame.kind, trigger_words);
  describe_flags(form, frame.flags, frame_flags);
  const bool is_pending = frame.has(Frame::Pending);
  const bool is_choosing = agent.preempted == intention.handle && &frame == &intention.top();
  if (!is_pending || is_choosing) plan(form, "plan", frame.plan);
  if (!is_pending && frame.plan == nullptr) throw Damage("a frame has no plan");
  if (frame.step != nullptr || form.is_reading())
    position(form, "step", frame.step, is_pending ? intention.poster : frame.plan);
  if (!is_pending) position(form, "resume", frame.resume, frame.plan);
  form.field("arguments", frame.goal, 2);
  if (!is_pending || is_choosing) form.field("base", frame.base, frame.goal);
  describe_mark(form, "origin", "origin_bound", frame.origin, {frame.goal - 2, 0});
  describe_mark(form, "start", "start_bound", frame.start, frame.origin);
  describe_mark(form, "chosen", "chosen_bound", frame.chosen, frame.start);
  form.field("choices", frame.choices);
  form.field("handles", frame.handles, no_frame);
  form.field("enclosing", frame.enclosing, no_frame);
}

void Scribe::describe(Form& form, Choice& choice, const Intention& intention) {
  using Kind = Choice::Kind;
  form.choice("kind", choice.kind, choice_words);
  if (choice.kind != Kind::Floor) position(form, "at", choice.pc, intention);
  form.field("base", choice.base);
  describe_mark(form, "variables", "bound", choice.mark, {});
  form.field("returns_to", choice.continuation);
  form.field("returns", choice.continuations);
  form.field("state", choice.state);
  if (choice.kind == Kind::Barrier) {
    describe_flags(form, choice.flags, condition_flags);
    if (form.is_reading()) choice.unknowns = 0;
    form.field("unknowns", choice.unknowns);
  }
  if (choice.kind != Kind::Beliefs) return;

  describe_flags(form, choice.flags, query_flags);
  form.field("looked_ahead", choice.lookahead_taken);
  form.field("lookahead", choice.lookahead);
  if (!choice.state.is_symbol()) throw Damage("a loop is over no predicate");
  const BeliefTable* table = mind.find_table(choice.state);
  if (table == nullptr) table = &agent.beliefs.edit(choice.state);
  BeliefTable::Bookmark bookmark =
      form.is_reading() ? BeliefTable::Bookmark() : table->bookmark(choice.cursor);
  form.field("after", bookmark.last);
  form.field("next", bookmark.next[0]);
  form.field("next_open", bookmark.next[1]);
  form.field("bound_arguments", bookmark.positions);
  if (form.is_reading()) choice.cursor = table->cursor_at(bookmark);
}

void Scribe::describe(Form& form, Wait& wait, Intention& intention) {
  form.choice("for", wait.kind, wait_words);
  form.field("n", wait.serial);
  form.field("since", wait.since);
  form.field("subject", wait.subject);
  form.field("result", wait.result);
  form.field("answers", wait.answers);
  form.field("answers_due", wait.answers_due);
  form.field("woken", wait.woken);
  form.field("volatile", wait.is_volatile);
  form.field("yields_floor", wait.yields_floor);
  form.field("timeout", wait.timeout, -1);
  timer(form, "timer", wait.timer, {.intention = intention.handle});
  if (!intention.frames.empty() && !intention.top().has(Frame::Pending))
    position(form, "check", wait.check, intention.top().plan);
  if (wait.watches != no_row || form.is_reading())
    watches(form, "watches", agent.extra().watches, intention.handle, wait.watches,
            wait.kind == Wait::Kind::Event ? topic_of_event(wait.subject) : Topic());
}

void Scribe::describe(Form& form, Duties& duties, const Intention& intention) {
  form.field("subject", duties.subject);
  form.records("undos", duties.undos, [&](Undo& undo) { describe(form, undo); });
  describe_awaiters(form, "awaiters", duties.awaiters);
  form.field("outstanding", duties.outstanding);
  form.field("depth", duties.depth);
  form.choice("sequel", duties.sequel, sequel_words);

  Branches& branches = duties.branches;
  if (intention.waits_for(Wait::Kind::Branches))
    position(form, "branches", branches.code, intention.top().plan);
  form.field("unstarted", branches.unstarted, Term::nil());
  form.field("limit", branches.limit, Branches().limit);
  form.field("best_effort", branches.is_best_effort);
  form.field("failure", branches.failure);

  form.records("traced", duties.traced, [&](TracedPlan& traced) {
    form.field("depth", traced.depth);
    form.field("entry", traced.entry);
    form.field("intention", traced.intention);
    form.field("subject", traced.subject);
    codebook_.describe(form, "at", traced.span);
  });
  form.field("latest", duties.latest);
}

void Scribe::describe(Form& form, Undo& undo) {
  plan(form, "plan", undo.routine.plan);
  position(form, "block", undo.routine.code, undo.routine.plan);
  form.field("values", undo.routine.values);
  codebook_.describe(form, "at", undo.routine.span);
  form.field("depth", undo.depth);
  form.field("n", undo.serial);
}

void Scribe::describe(Form& form, Fork& fork) {
  form.field("needs_all", fork.needs_all);
  form.field("unfinished", fork.unfinished);
  form.field("members", fork.members);
  form.records("undos", fork.undos, [&](Undo& undo) { describe(form, undo); });
}

}  // namespace tenet::durable
