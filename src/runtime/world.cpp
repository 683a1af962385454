#include "tenet/world.hpp"

#include "mind/declared/contest.hpp"
#include "runtime/diagnostics.hpp"
#include "runtime/runtime.hpp"
#include "runtime/sources.hpp"
#include "syntax/parse.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"
#include "term/print.hpp"

namespace tenet {
namespace {

Term parsed(std::string_view text) {
  Problems problems;
  const std::optional<Clause> clause = parse_term(text, "the text", problems);
  if (!clause) throw Error(to_diagnostics(problems));
  return clause->term;
}

Term literal_from(std::string_view text, const Term& default_source) {
  Bindings bindings;
  Term literal = bindings.detach(bindings.attach(parsed(text)));
  if (!literal.is_literal()) throw_usage_error(std::string(text) + " is not a literal");
  if (has_source(literal.annotations())) return literal;
  return annotate(literal, list_of({Term::structure(words.source, {default_source})}));
}

void require_agent(bool exists, const std::string& name) {
  if (!exists) throw_usage_error("there is no agent named " + name);
}

void give(Runtime& runtime, const std::string& agent, AgentSystem::Input input) {
  try {
    require_agent(runtime.system.give(Term::atom(agent), std::move(input)), agent);
  } catch (const StepError& error) {
    throw_usage_error(error.what());
  }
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

std::string_view version() { return TENET_VERSION; }

Runtime& runtime_of(World& world) { return *world.runtime_; }

World::World() : World(Options()) {}
World::World(const Options& options) : runtime_(std::make_unique<Runtime>(options)) {}
World::World(const World& other) : runtime_(std::make_unique<Runtime>(*other.runtime_)) {}
World::World(World&& other) noexcept = default;
World::~World() = default;

World& World::operator=(World other) noexcept {
  runtime_ = std::move(other.runtime_);
  return *this;
}

void World::load(const std::filesystem::path& path) { load(std::vector{path}); }

void World::load(const std::vector<std::filesystem::path>& paths) {
  AgentSystem& system = runtime_->system;
  Problems problems;
  const Sources sources = read_sources(paths, system.loader().files(), problems);
  const Project& project = sources.project;
  if (project.java_environment && !system.has_environment)
    problems.push_back(*project.java_environment);
  problems.insert(problems.end(), project.other_java.begin(), project.other_java.end());

  runtime_->services.configure(sources.folder);
  const Loader before = system.loader();
  if (sources.project_folder)
    system.loader().set_project(*sources.project_folder, project.source_paths);
  system.add_agents(project.agents, problems);
  if (has_errors(problems)) system.loader() = before;
  runtime_->accept(problems);
}

void World::add_agent(const std::string& name, const std::string& source) {
  if (name.empty()) throw_usage_error("an agent needs a name");
  Problems problems;
  const Unit unit = runtime_->system.loader().load_text(name, source, problems);
  runtime_->system.add_agent({.name = name}, unit, problems);
  runtime_->accept(problems);
}

void World::on_output(std::function<void(const Output&)> handler) {
  runtime_->on_output = std::move(handler);
}

void World::on_diagnostic(std::function<void(const Diagnostic&)> handler) {
  runtime_->on_diagnostic = std::move(handler);
}

void World::on_action(std::function<void(World&, const Action&)> handler) {
  runtime_->system.has_environment = static_cast<bool>(handler);
  runtime_->actions.on_action = std::move(handler);
}

void World::on_cancel(std::function<void(const Action&)> handler) {
  runtime_->actions.on_cancel = std::move(handler);
}

void World::on_trace(std::function<void(const Transition&)> handler) {
  runtime_->on_trace(std::move(handler));
}

void World::finish(const Action& action, const ActionOutcome& outcome) {
  runtime_->finish(action, outcome);
}

void World::add_belief(const std::string& agent, std::string_view literal) {
  const Term belief = literal_from(literal, words.percept);
  give(*runtime_, agent, [belief](Mind& mind) { mind.believe(mind.evaluated(belief)); });
}

void World::remove_belief(const std::string& agent, std::string_view literal) {
  const Term pattern = literal_from(literal, words.percept);
  const auto remove = [pattern](Mind& mind) {
    Intention scratch;
    mind.disbelieve(scratch, scratch.bindings.attach(mind.evaluated(pattern)));
  };
  give(*runtime_, agent, remove);
}

void World::add_goal(const std::string& agent, std::string_view literal) {
  const Term goal = literal_from(literal, words.self);
  give(*runtime_, agent, [goal](Mind& mind) {
    mind.post({.kind = TriggerKind::Achieve, .literal = mind.evaluated(goal)});
  });
}

void World::reconsider(const std::string& agent, std::string_view policy) {
  const std::optional<reconsider::Policy> named = reconsider::Policy::named(policy);
  if (!named)
    throw_usage_error(std::string(policy) +
                      " is no policy; there are cautious, bold, every(N), reactive and adaptive");
  give(*runtime_, agent, [named](Mind& mind) { Deliberator(mind).set_policy(*named, nullptr); });
}

void World::reconsider(const std::string& agent, std::function<Verdict(const Dilemma&)> policy) {
  if (!policy) throw_usage_error("the policy is an empty function");
  const auto ask = [policy = std::move(policy)](const Contest& contest) -> Ruling {
    const Dilemma dilemma = to_dilemma(contest);
    // An exception must not leave the agent in the middle of a tick.
    try {
      Verdict verdict = policy(dilemma);
      return {verdict.think,
              verdict.reason.empty() ? "the host's policy says so" : std::move(verdict.reason)};
    } catch (const std::exception& error) {
      throw StepError("", error.what());
    }
  };
  give(*runtime_, agent, [host = std::make_shared<const HostPolicy>(ask)](Mind& mind) {
    Deliberator(mind).set_policy({}, host);
  });
}

std::vector<std::string> World::query(const std::string& agent, std::string_view formula) {
  std::vector<std::string> solutions;
  const auto solve = [&](Mind& mind) {
    mind.solve(parsed(formula), [&](const Term& solution) {
      solutions.push_back(to_text(renumbered(solution), {.readable = true}));
      return true;
    });
  };
  try {
    require_agent(runtime_->system.inspect(Term::atom(agent), solve), agent);
  } catch (const StepError& error) {
    throw_usage_error(error.what());
  }
  return solutions;
}

std::vector<std::string> World::agents() const {
  std::vector<std::string> names;
  const Term list = runtime_->system.agent_names();
  for (const Term& name : elements(list)) names.emplace_back(name.name());
  return names;
}

bool World::step() { return runtime_->step(*this); }

Ending World::run(std::optional<std::chrono::microseconds> limit) {
  return runtime_->run(*this, limit);
}

void World::advance(std::chrono::microseconds time) {
  AgentSystem& system = runtime_->system;
  if (system.clock.is_real) throw_usage_error("only the virtual clock can be advanced");
  if (time.count() < 0) throw_usage_error("the clock cannot go back");
  system.set_time(system.clock.now + std::min<Time>(time.count(), (never - system.clock.now) / 2));
}

void World::close(std::chrono::microseconds grace) { runtime_->close(*this, grace); }

void World::interrupt() { runtime_->interrupt(); }

std::chrono::microseconds World::elapsed() const {
  return std::chrono::microseconds(runtime_->system.clock.now - runtime_->system.clock.start);
}

std::uint64_t World::seed() const { return runtime_->system.seed(); }

bool World::has_drawn_random_numbers() const { return runtime_->system.outbox.drew_random; }

int World::exit_status() const {
  const AgentSystem& system = runtime_->system;
  if (system.stopped) return system.exit_status;
  return system.outbox.goal_failed_unhandled && runtime_->is_idle() ? 1 : 0;
}

std::vector<Diagnostic> World::blocked() {
  return to_diagnostics(runtime_->system.blocked_intentions());
}

}  // namespace tenet
