#include "repl/conversation.hpp"

#include <fmt/format.h>

#include "runtime/diagnostics.hpp"
#include "syntax/parse.hpp"
#include "term/order.hpp"

namespace tenet::repl {
namespace {

constexpr std::string_view origin = "input";
// It is a belief event, so that no failure plan or `.desire` takes it for one of the agent's goals.
// The number of the entry follows, here and in the codes that a query reports with.
constexpr std::string_view typed_event = "#typed";
constexpr std::string_view solution_code = "#solution";
constexpr std::string_view exhausted_code = "#exhausted";
constexpr std::string_view done_code = "#done";

Term numbered(std::string_view word, std::uint64_t entry) {
  return Term::atom(fmt::format("{}{}", word, entry));
}

Term notification(const Term& code) {
  return Term::structure(intern({".tenet.notify", 1, Role::InternalAction}), {code});
}

Term sequence(const Term& first, const Term& second) {
  return Term::structure(words.body,
                         {first, Term::structure(words.body, {second, words.empty_body})});
}

// The formula, if the body is nothing but `?formula` or a formula.
Term query_in(const Term& body, const Builtins& builtins) {
  const Stack<BodyStep> steps = steps_of(body);
  if (steps.size() != 1) return {};
  const Term& step = *steps[0].step;
  if (step.is(Role::Step)) return variant<StepKind>(step) == StepKind::Test ? step[0] : Term();
  if (!step.is(Role::InternalAction)) return step;
  const Builtin* action = builtins.find(step);
  return action != nullptr && action->has(Builtin::Backtracks) ? step : Term();
}

const Term& root_event(const Intention& intention) {
  return intention.functor(intention.frames[0]);
}

bool is_running(const Intention& intention) {
  return !intention.suspended && intention.state != Intention::State::Waiting;
}

void drop(Mind& mind, Intention& intention) {
  if (mind.agent.preempted == intention.handle) {
    mind.agent.preempted = no_handle;
    mind.agent.extra().query_work = 0;
    mind.agent.noting_reads = false;
    intention.solutions.clear();
  }
  mind.interrupt(intention, {Interrupt::Kind::Drop});
}

// The plan of an entry is needed only until its event has been taken.
void remove_used_plans(Mind& mind) {
  if (!mind.agent.events.empty() || mind.agent.preempted != no_handle) return;
  for (const Plan* plan : std::deque(mind.agent.plans->all()))
    if (is_typed_event(plan->functor)) mind.retire(mind.agent.edit_plans().replace(*plan, nullptr));
}

// The event that stands for an entry means nothing to the user, who has just typed it.
std::string without_typed_event(std::string text) {
  const std::string trigger = fmt::format("+{}", typed_event);
  if (const std::size_t note = text.find(": note: in " + trigger); note != std::string::npos)
    text.erase(text.rfind('\n', note) + 1);
  if (const std::size_t name = text.find(trigger); name != std::string::npos)
    text.replace(name, text.find(' ', name) - name, "this");
  return text;
}

}  // namespace

bool is_typed_event(const Term& functor) {
  return functor && functor.name().starts_with(typed_event);
}

Conversation::Conversation(World& agents, Console& screen)
    : world(agents), console(screen), system_(runtime_of(agents).system) {
  world.on_output([this](const Output& output) { console.write(stdout, output.formatted); });
  world.on_diagnostic([this](const Diagnostic& diagnostic) { hear(diagnostic); });
}

void Conversation::turn_to(const std::string& name) {
  if (!system_.has_agent(Term::atom(name))) {
    const std::vector<std::string> names = world.agents();
    const auto nearest = nearest_name(name, {names.begin(), names.end()});
    throw_usage_error("there is no agent named " + name,
                      nearest ? fmt::format("did you mean {}?", *nearest) : "");
  }
  agent_ = name;
}

// An agent in the middle of a query would put an input off until that ends, which may be never.
void Conversation::with_mind(const input::Code& use) {
  const Term name = Term::atom(agent_);
  const Agent* agent = system_.find(name);
  if (agent == nullptr)
    throw_usage_error("the agent " + agent_ + " is gone", "choose another with :agent NAME");
  try {
    agent->preempted == no_handle ? system_.give(name, use) : system_.inspect(name, use);
  } catch (const StepError& error) {
    throw_usage_error(error.what());
  }
}

void Conversation::accept(const Problems& problems) const { runtime_of(world).accept(problems); }

void Conversation::enter(Entry::Kind kind, const std::string& text) {
  if (kind == Entry::Kind::Clauses) {
    add_clauses(text);
    return;
  }
  Problems problems;
  std::optional<Clause> steps = parse_body(text, origin, problems);
  accept(problems);
  start(std::move(*steps), kind == Entry::Kind::Formula);
}

void Conversation::add_clauses(const std::string& text) {
  Problems problems;
  const Unit unit = system_.loader().load_text(std::string(origin), text, problems);
  // The end of an entry stands for a dot.
  std::erase_if(problems, [](const Problem& problem) {
    return problem.severity == Problem::Severity::Warning &&
           problem.message.starts_with("missing '.'");
  });
  with_mind([&](Mind& mind) {
    Program program = system_.compiler->compile(unit, mind.agent.edit_plans().labels, problems);
    accept(problems);
    for (const auto& plan : program.plans) add_plan(mind, plan);
    // Rules go last, so that they are tried in the order in which they were typed.
    for (const Program::Belief& belief : program.beliefs)
      if (belief.rule) mind.add_rule(belief.rule, true);
    std::erase_if(program.beliefs, [](const Program::Belief& belief) { return belief.rule; });
    mind.adopt_beliefs_and_goals(program);
  });
}

// Behind a plan with the same trigger and context, the new one could never be chosen.
void Conversation::add_plan(Mind& mind, std::shared_ptr<const Plan> plan) {
  PlanLibrary& library = mind.agent.edit_plans();
  const Term& written = plan->source.term;
  const auto is_alike = [&](const Plan* other) {
    return other->source.term[1] == written[1] && other->source.term[2] == written[2];
  };
  const Plan* old = library.named(plan->name());
  if (const auto alike = std::ranges::find_if(library.all(), is_alike);
      old == nullptr && alike != library.all().end())
    old = *alike;
  const bool keeps_place = old != nullptr && is_alike(old);
  if (old != nullptr) {
    console.write(stdout, "replaced " + old->source_text(old->source.term) + "\n");
    mind.retire(library.replace(*old, keeps_place ? plan : nullptr));
  }
  if (!keeps_place) library.add(std::move(plan), true);
}

void Conversation::start(Clause steps, bool may_be_query) {
  const Term event = numbered(typed_event, ++entries_);
  const Term query = may_be_query ? query_in(steps.term, system_.compiler->builtins()) : Term();
  const Term each_solution =
      sequence(notification(numbered(solution_code, entries_)), words.empty_body);
  const Term body = query ? sequence(Term::structure(words.foreach, {query, each_solution}),
                                     notification(numbered(exhausted_code, entries_)))
                          : sequence(steps.term, notification(Term::atom(done_code)));
  steps.term = Term::structure(
      words.plan, {event, Term::structure(functor_of(TriggerKind::BeliefAdded), {event}),
                   words.true_atom, body});
  Problems problems;
  const std::shared_ptr<Plan> plan = system_.compiler->compile_plan(std::move(steps), problems);
  accept(problems);
  plan->label = event;
  with_mind([&](Mind& mind) {
    remove_used_plans(mind);
    mind.agent.edit_plans().add(plan, false);
    mind.post({.literal = event});
  });
}

void Conversation::hear(const Diagnostic& diagnostic) {
  const std::string& code = diagnostic.code;
  const std::string& bindings = diagnostic.message;
  if (code.starts_with(solution_code)) {
    answered_.insert(code.substr(solution_code.size()));
    console.write(stdout, (bindings.empty() ? "yes" : bindings) + "\n");
  } else if (code.starts_with(exhausted_code)) {
    if (answered_.erase(code.substr(exhausted_code.size())) == 0) console.write(stdout, "no\n");
  } else if (code == done_code) {
    if (!bindings.empty()) console.write(stdout, bindings + "\n");
  } else {
    console.write(stderr, without_typed_event(diagnostic.text));
  }
}

bool Conversation::is_busy() const {
  const Agent* agent = system_.find(Term::atom(agent_));
  if (agent == nullptr || !system_.has_runnable()) return false;
  const Term event = numbered(typed_event, entries_);
  const bool is_shut_out =
      agent->atomic != no_handle && !is_running(agent->intention(agent->atomic));
  if (is_shut_out) return false;
  for (std::uint32_t i = 0; i < agent->events.size(); ++i)
    if (agent->events[i].literal.identical(event)) return true;
  return std::ranges::any_of(agent->intentions, [&](const Box<Intention>& intention) {
    return intention && root_event(*intention).identical(event) && is_running(*intention);
  });
}

void Conversation::interrupt() {
  if (!system_.has_agent(Term::atom(agent_))) return;
  const Term latest = numbered(typed_event, entries_);
  std::size_t dropped = 0;
  with_mind([&](Mind& mind) {
    // Dropping one intention may end others, so the list is made afresh each time.
    const auto drop_each = [&](const auto& is_wanted) {
      for (;; ++dropped) {
        const Vector<Intention*> all = mind.all_intentions();
        const auto found = std::ranges::find_if(all, is_wanted);
        if (found == all.end()) return;
        drop(mind, **found);
      }
    };
    if (is_busy())
      drop_each([&](const Intention* each) { return root_event(*each).identical(latest); });
    if (dropped > 0) return;
    drop_each([](const Intention* each) {
      return is_running(*each) || is_typed_event(root_event(*each));
    });
    // A goal that keeps spawning itself is an event half of the time.
    dropped +=
        mind.agent.events
            .extract_if([](const Event& event) {
              return event.origin == Event::Origin::External && event.kind == TriggerKind::Achieve;
            })
            .size();
  });
  if (dropped > 0)
    console.write(stdout, fmt::format("dropped {} intention{}\n", dropped, dropped > 1 ? "s" : ""));
}

}  // namespace tenet::repl
