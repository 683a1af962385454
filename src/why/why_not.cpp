#include "why/why_not.hpp"

#include <fmt/core.h>

#include <ranges>

#include "term/code.hpp"
#include "term/literal.hpp"
#include "why/sources.hpp"
#include "why/wording.hpp"

namespace tenet::why {
namespace {

using Kind = Topic::Kind;

constexpr int max_depth = 3;
constexpr std::size_t max_steps_shown = 5;

StepUse use_of(Kind kind) {
  if (kind == Kind::Goal) return StepUse::Calls;
  return kind == Kind::Belief ? StepUse::Adds : StepUse::Does;
}

std::optional<TriggerKind> event_of(const Question& question) {
  if (question.mark == "+") return TriggerKind::BeliefAdded;
  if (question.mark == "-") return TriggerKind::BeliefRemoved;
  if (question.mark == "+?") return TriggerKind::Test;
  return question.mark == "-?" ? std::optional(TriggerKind::TestFailed) : std::nullopt;
}

// `other`, a part of the clause that holds `mention`, as it is when `mention` is `literal`.
Term specialised(const Term& other, const Mention& mention, const Term& literal) {
  Bindings bindings;
  bindings.extend(static_cast<std::uint32_t>(mention.clause->variables.size()));
  match(bindings, mention.term, literal);
  return bindings.detach(with_annotations(other, Term::nil()));
}

// The entry that ends the run of a plan which `start` begins, or null.
const Entry* end_of(const Entry& start, const Topic& topic) {
  const auto end = std::ranges::find_if(topic.entries, [&](const Entry* entry) {
    return entry->seq > start.seq && entry->subject == start.subject &&
           (entry->intention.empty() || entry->intention == start.intention) &&
           (entry->to == "finished" || entry->to == "failed" || entry->to == "stopped");
  });
  return end != topic.entries.end() ? *end : nullptr;
}

}  // namespace

std::vector<Kind> Inquiry::kinds_of(const Unit& program, const Question& question) {
  const Term& literal = question.literal;
  const auto is_used = [&](Kind kind, DeclarationKind declared) {
    return find_declaration(program, declared, literal) != nullptr ||
           !steps_for(program, use_of(kind), literal).empty();
  };
  const auto is_same_predicate = [&](const Clause& clause) {
    return clause.term.has(literal.functor());
  };
  std::vector<Kind> kinds;
  if ((question.mark.empty() || question.mark == "!") &&
      (is_used(Kind::Goal, DeclarationKind::Desire) ||
       !plans_for(program, TriggerKind::Achieve, literal).empty() ||
       std::ranges::any_of(program.goals, is_same_predicate)))
    kinds.push_back(Kind::Goal);
  if (question.mark.empty() &&
      (is_used(Kind::Belief, DeclarationKind::Belief) ||
       !definitions_of(program, literal).empty() || !effects_for(program, literal).empty() ||
       std::ranges::any_of(program.beliefs, is_same_predicate) || is_tested(program, literal)))
    kinds.push_back(Kind::Belief);
  if (question.mark.empty() && is_used(Kind::Action, DeclarationKind::Action))
    kinds.push_back(Kind::Action);
  if (const auto event = event_of(question); event && !plans_for(program, *event, literal).empty())
    kinds.push_back(Kind::Event);
  return kinds;
}

Answer Inquiry::never(Kind kind, const Question& question) {
  asked_.emplace(kind, spelled(question.literal));
  Answer answer{agent_, name_of(kind), question.text, "never"};
  Note& note = answer.note;
  const auto is_sure = [&](DeclarationKind declared) {
    return trace_.is_complete_for(find_declaration(program_, declared, question.literal) !=
                                  nullptr);
  };
  const std::string_view no_plan =
      trace_.is_complete_for(false) ? "No plan ever started" : "The trace has no plan that started";
  if (const std::optional<TriggerKind> event = event_of(question)) {
    note.text = fmt::format("{} for {}{}", no_plan, question.mark, question.text);
    add_contexts(note, *event, question.literal);
    note.notes.push_back(why_not(Kind::Belief, question.literal));
    return answer;
  }
  add_conditions(note, kind, question.literal);
  if (kind == Kind::Goal) {
    // A plain goal gets into the trace only with its plan.
    const bool is_desire =
        find_declaration(program_, DeclarationKind::Desire, question.literal) != nullptr;
    note.text =
        !is_desire ? fmt::format("{} for the goal {}", no_plan, question.text)
        : trace_.lacks_start
            ? fmt::format("The goal {} has not arisen since the trace's start", question.text)
            : fmt::format("The goal {} never arose", question.text);
    if (!is_desire) add_contexts(note, TriggerKind::Achieve, question.literal);
  } else if (kind == Kind::Action) {
    note.text = is_sure(DeclarationKind::Action)
                    ? fmt::format("The action {} was never requested", question.text)
                    : fmt::format("The trace has no request for the action {}", question.text);
  } else if ((!note.notes.empty() || trace_.present(agent_) != nullptr) &&
             examiner().holds(question.literal)) {
    answer.state = "believed";
    note.text = question.text + (note.notes.empty() ? " is believed, and the trace does not say why"
                                                    : " follows from a rule");
    return answer;
  } else if (std::ranges::any_of(definitions_of(program_, question.literal),
                                 &Definition::is_rule)) {
    note.text = fmt::format("{} does not follow from its rules", question.text);
  } else {
    note.text = question.text +
                (is_sure(DeclarationKind::Belief) ? " was never believed" : " is not believed");
  }
  add_sources(note, kind, question.literal);
  return answer;
}

void Inquiry::add_obstacles(Note& note, const Topic& topic) {
  const std::string_view state = topic.state();
  const Term literal = parse_subject(topic.subject);
  if (state == "removed" || state == "dropped") add_conditions(note, topic.kind, literal);
  const bool found_no_plan = std::ranges::all_of(
      topic.entries, [](const Entry* entry) { return entry->subject.starts_with("-!"); });
  if (state == "option" || state == "waiting" || found_no_plan)
    add_contexts(note, TriggerKind::Achieve, literal);
}

void Inquiry::add_conditions(Note& note, Kind kind, const Term& literal) {
  if (kind == Kind::Belief)
    for (const Definition& definition : definitions_of(program_, literal))
      note.notes.push_back(examiner().examine(definition, literal, condition_name(definition)));
  if (kind != Kind::Goal) return;
  const Clause* desire = find_declaration(program_, DeclarationKind::Desire, literal);
  const Term* when = desire != nullptr ? find_clause(desire->term, "when") : nullptr;
  if (when != nullptr && matches(desire->term[0], literal))
    note.notes.push_back(
        examiner().examine({desire, desire->term[0], (*when)[0]}, literal, "Its `when`"));
}

void Inquiry::add_contexts(Note& note, TriggerKind event, const Term& literal) {
  const std::vector<Definition> plans = plans_for(program_, event, literal);
  if (plans.empty()) note.notes.push_back({"The program has no plan for it"});
  for (const Definition& plan : plans | std::views::take(max_steps_shown)) {
    Note context = examiner().examine(plan, literal, "The context of a plan for it");
    if (context.truth != "true") note.notes.push_back(std::move(context));
  }
}

void Inquiry::add_sources(Note& note, Kind kind, const Term& literal) {
  for (const Clause& goal : program_.goals)
    if (kind == Kind::Goal && matches(goal.term, literal))
      note.notes.push_back({"It is an initial goal", place_of(goal.span)});
  const std::vector<Mention> steps = steps_for(program_, use_of(kind), literal);
  for (const Mention& step : steps | std::views::take(max_steps_shown))
    note.notes.push_back(why_not_reached(step, literal));
  if (steps.size() > max_steps_shown)
    note.notes.push_back(
        {fmt::format("{} more steps could bring it about", steps.size() - max_steps_shown)});
  if (kind == Kind::Belief) {
    for (const Mention& effect : effects_for(program_, literal)) {
      const Term action = specialised(effect.clause->term[0], effect, literal);
      note.notes.push_back({.text = fmt::format("The action {} would add it", spelled(action)),
                            .at = place_of(effect.span),
                            .notes = {why_not(Kind::Action, action)}});
    }
  }
  if (kind == Kind::Action) {
    for (const Clause& belief : program_.declarations) {
      const Term* refresh = find_clause(belief.term, "refresh");
      if (refresh != nullptr && matches((*refresh)[0], literal))
        note.notes.push_back({fmt::format("It refreshes {}, once something needs that to be known",
                                          spelled(belief.term[0], belief.variables)),
                              place_of(belief.span)});
    }
    const Clause* action = find_declaration(program_, DeclarationKind::Action, literal);
    for (const Clause& desire : program_.declarations)
      if (action != nullptr && find_clause(desire.term, "plan_with") != nullptr)
        note.notes.push_back({fmt::format("A plan that is made for {} could have it as a step",
                                          spelled(desire.term[0], desire.variables)),
                              place_of(desire.span)});
  }
  if (note.notes.empty())
    note.notes.push_back(
        {kind == Kind::Action ? "No plan has it as a step"
         : trace_.is_complete_for(false)
             ? "Nothing in the program brings it about, and no message or percept did"
             : "Nothing in the program brings it about"});
  if (kind != Kind::Belief) return;
  const Term key = key_of(program_, literal);
  if (key.identical(literal)) return;
  const std::vector<Topic> rivals = find_topics(trace_, {.literal = key}, agent_);
  if (!rivals.empty() && rivals.front().kind == Kind::Belief)
    note.notes.insert(note.notes.begin(), {.text = "With the same key, " + headline(rivals.front()),
                                           .entry = &rivals.front().outcome()});
}

// For something on which the answer depends, and which may well have happened.
Note Inquiry::why_not(Kind kind, const Term& literal) {
  const Question question{kind == Kind::Goal ? "!" : "", literal, spelled(literal)};
  for (const Topic& topic : find_topics(trace_, question, agent_)) {
    if (topic.kind != kind) continue;
    Note note{.text = headline(topic), .notes = {narrator_.tell(topic.outcome(), agent_)}};
    add_obstacles(note, topic);
    return note;
  }
  if (depth_ == max_depth || asked_.contains({kind, question.text}))
    return {fmt::format("The trace has no {} {}", name_of(kind), question.text)};
  ++depth_;
  Note note = never(kind, question).note;
  --depth_;
  return note;
}

Note Inquiry::why_not_reached(const Mention& step, const Term& literal) {
  const Term& trigger = PlanParts(step.clause->term).trigger;
  const std::string plan_at = place_of(step.clause->span);
  Note note{fmt::format("The plan for {} has the step {}", spelled(trigger, step.clause->variables),
                        spelled(step.term, step.clause->variables)),
            place_of(step.span)};
  if (!trigger.is(Role::Trigger) || !trigger[0].is_literal()) return note;
  const Term event = specialised(trigger[0], step, literal);
  const std::string written = spelled(trigger);
  const std::string mark = written.substr(0, written.find_first_not_of("+-^!?"));

  // What became of this plan when it was last looked at.
  const Entry* latest = nullptr;
  Note fate;
  const std::vector<Topic> topics =
      find_topics(trace_, {mark.ends_with('!') ? "!" : mark, event}, agent_);
  for (const Topic& topic : topics) {
    for (const Entry* entry : topic.entries | std::views::reverse) {
      if (latest != nullptr && entry->seq < latest->seq) break;
      if (entry->kind == "intention" ? !entry->subject.starts_with(mark) : mark != "+!") continue;
      const std::vector<PassedOver> plans = plans_passed_over(*entry);
      const auto passed = std::ranges::find(plans, plan_at, &PassedOver::at);
      const std::string time = duration_text(entry->time);
      if (passed != plans.end()) {
        fate = {fmt::format("At {} it was passed over for {}: {}", time, literal_text(*entry),
                            passed->reason),
                plan_at, entry};
      } else if (entry->to == "started" && entry->at != plan_at) {
        fate = {fmt::format("At {} another plan was chosen for {}", time, literal_text(*entry)),
                std::string(entry->at), entry};
      } else if (entry->to == "started") {
        const Entry* end = end_of(*entry, topic);
        fate = {
            fmt::format("At {} it started for {}, {}", time, literal_text(*entry),
                        end != nullptr ? "but ended without doing so" : "and has not done so yet"),
            plan_at, entry};
        if (end != nullptr) fate.notes.push_back(narrator_.tell(*end, agent_));
      } else {
        continue;
      }
      latest = entry;
      break;
    }
  }
  if (latest != nullptr) note.notes.push_back(std::move(fate));
  const bool is_desire = !topics.empty() && topics.front().outcome().kind == "desire";
  if (mark == "+!" && (latest == nullptr || (is_desire && &topics.front().outcome() != latest))) {
    note.notes.push_back(why_not(Kind::Goal, event));
  } else if (latest == nullptr && mark == "+") {
    Note context = examiner().examine(
        {step.clause, trigger[0], PlanParts(step.clause->term).context}, event, "Its context");
    if (context.truth != "true") note.notes.push_back(std::move(context));
    note.notes.push_back(why_not(Kind::Belief, event));
  } else if (latest == nullptr) {
    note.notes.push_back({trace_.is_complete_for(false) ? "That plan never started"
                                                        : "The trace has no start of that plan"});
  }
  return note;
}

Examiner& Inquiry::examiner() {
  return examiner_ ? *examiner_ : examiner_.emplace(trace_, agent_, program_, narrator_);
}

}  // namespace tenet::why
