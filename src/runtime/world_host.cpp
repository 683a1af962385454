// The calls of `World` that hand it the host's code.
#include <fmt/format.h>

#include "builtins/host.hpp"
#include "mind/declared/contest.hpp"
#include "runtime/diagnostics.hpp"
#include "runtime/runtime.hpp"
#include "runtime/values.hpp"
#include "syntax/parse.hpp"
#include "term/print.hpp"

namespace tenet {
namespace {

template <class Function>
Function required(Function function) {
  if (!function) throw_usage_error("the function that was given is empty");
  return function;
}

template <class Function>
void define_builtin(Runtime& runtime, const std::string& name, Extensions::Table<Function>& table,
                    Function function, const Builtin& builtin) {
  const auto definition = std::make_shared<const Function>(required(std::move(function)));
  Problems problems;
  const std::optional<Clause> call = parse_term(name, "the name", problems);
  if (!call || !call->term.is_symbol() || call->term.name() != name ||
      !(call->term.is(Role::InternalAction) || call->term.is(Role::Function)))
    throw_usage_error(fmt::format("'{}' is no name for an internal action or a function", name),
                      "it needs a dot, as in '.shout' or 'geo.distance'");
  Builtins& builtins = runtime.system.compiler->builtins();
  const Role role = builtin.is_function ? Role::Function : Role::InternalAction;
  const Builtin* existing = builtins.find(intern({name, 0, role}));
  if (existing != nullptr &&
      (existing->run != builtin.run || existing->evaluate != builtin.evaluate))
    throw_usage_error(name + " is built in, and cannot be replaced");
  if (existing == nullptr) builtins.add(name, builtin);
  table[name] = definition;
}

Dilemma to_dilemma(const Contest& contest) {
  const PrintOptions readable{.readable = true};
  return {to_text(contest.current, readable),
          to_text(contest.candidate, readable),
          contest.current_utility,
          contest.candidate_utility,
          contest.is_outranked,
          contest.situation.actions,
          contest.situation.has_changed,
          contest.situation.has_lapsed,
          contest.situation.has_better_option,
          contest.thinking_ms,
          contest.thinking_cost,
          contest.pays};
}

}  // namespace

void World::on_output(std::function<void(const Output&)> handler) {
  changing().on_output = required(std::move(handler));
}

void World::on_diagnostic(std::function<void(const Diagnostic&)> handler) {
  changing().on_diagnostic = required(std::move(handler));
}

void World::on_trace(std::function<void(const Transition&)> handler) {
  changing().on_trace(std::move(handler));
}

void World::define_immediate_action(const std::string& name,
                                    std::function<ActionOutcome(const Action&)> run) {
  changing().actions.define(name, {.run = std::move(run)});
}

void World::define_action(const std::string& name, Begin begin, Cancel cancel) {
  changing().actions.define(name,
                            {.begin = required(std::move(begin)), .cancel = std::move(cancel)});
}

void World::on_action(Begin begin) {
  Runtime& runtime = changing();
  if (runtime.habitat) throw_usage_error("this world's actions go to its environment");
  runtime.actions.set_usual({.begin = std::move(begin), .cancel = runtime.actions.usual().cancel});
}

void World::on_cancel(Cancel cancel) {
  Runtime& runtime = changing();
  if (runtime.habitat) throw_usage_error("this world's actions go to its environment");
  runtime.actions.set_usual({.begin = runtime.actions.usual().begin, .cancel = std::move(cancel)});
}

void World::finish(const Action& action, const ActionOutcome& outcome) {
  runtime().actions.finish(action, outcome);
}

void World::define_internal_action(const std::string& name, std::function<bool(Invocation&)> run) {
  Runtime& runtime = changing();
  define_builtin(runtime, name, runtime.extend().internal_actions, std::move(run), host_action());
}

void World::define_function(const std::string& name, std::function<double(const List&)> evaluate) {
  Runtime& runtime = changing();
  define_builtin(runtime, name, runtime.extend().functions, std::move(evaluate), host_function());
  runtime.system.loader().host_functions.push_back(name);
}

void World::set_environment(std::shared_ptr<Environment> environment) {
  if (!environment) throw_usage_error("the environment is null");
  changing().settle_in([&](Habitat& /*habitat*/) { return std::move(environment); });
}

void World::set_hooks(const std::string& agent, Hooks hooks) {
  Runtime& runtime = changing();
  require_agent(runtime.system.has_agent(Term::atom(agent)), agent);
  runtime.extend().set_hooks(agent, std::make_shared<Hooks>(std::move(hooks)));
}

void World::define_agent_class(const std::string& name, Hooks hooks) {
  changing().extend().agent_classes[name] = std::make_shared<Hooks>(std::move(hooks));
}

void World::reconsider(const std::string& agent, std::string_view policy) {
  const std::optional<reconsider::Policy> named = reconsider::Policy::named(policy);
  if (!named)
    throw_usage_error(std::string(policy) +
                      " is no policy; there are cautious, bold, every(N), reactive and adaptive");
  changing().give(agent, [named](Mind& mind) { Deliberator(mind).set_policy(*named, nullptr); });
}

void World::reconsider(const std::string& agent, std::function<Verdict(const Dilemma&)> policy) {
  const auto ask = [policy = required(std::move(policy))](const Contest& contest) -> Ruling {
    const Dilemma dilemma = to_dilemma(contest);
    // An exception must not leave the agent in the middle of a tick.
    try {
      Verdict verdict = policy(dilemma);
      return {verdict.think,
              verdict.reason.empty() ? "the host's policy says so" : std::move(verdict.reason)};
    } catch (...) {
      throw StepError("", current_exception_message());
    }
  };
  Runtime& runtime = changing();
  runtime.extend();
  runtime.give(agent, [host = std::make_shared<const HostPolicy>(ask)](Mind& mind) {
    Deliberator(mind).set_policy({}, host);
  });
}

void World::post(std::function<void(World&)> task) {
  runtime().post([task = required(std::move(task))](Runtime& runtime) {
    runtime.guarded("a posted task", [&] { task(runtime.world()); });
  });
}

}  // namespace tenet
