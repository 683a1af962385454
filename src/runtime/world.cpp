// The calls of `World` that fill it with agents, run it, and copy it.
#include "tenet/world.hpp"

#include <fmt/format.h>

#include "runtime/diagnostics.hpp"
#include "runtime/hosted_artifacts.hpp"
#include "runtime/program_environment.hpp"
#include "runtime/runtime.hpp"
#include "runtime/sources.hpp"
#include "syntax/limits.hpp"

namespace tenet {
namespace {

List values_of(const std::vector<std::string>& written) {
  List values;
  for (const std::string& text : written) {
    try {
      Value value = Value::parse(text);
      // A name with a capital or a dot is meant as it is written.
      values.push_back(value.is<Variable>() || value.is<Quoted>() ? text : std::move(value));
    } catch (const Error&) {
      values.emplace_back(text);
    }
  }
  return values;
}

// Those of the project's Java classes that the host has no stand-in for.
Problems missing_classes(const Project& project, const Extensions& extensions) {
  Problems missing;
  for (const JavaUse& use : project.other_java)
    if (use.role != "agentClass" || !extensions.agent_classes.contains(use.class_name))
      missing.push_back(use.problem);
  return missing;
}

void give_classes_their_hooks(const Project& project, Extensions& extensions) {
  for (const AgentEntry& entry : project.agents) {
    const auto found = extensions.agent_classes.find(entry.agent_class.name);
    for (std::uint32_t i = 1; found != extensions.agent_classes.end() && i <= entry.instances; ++i)
      extensions.set_hooks(entry.name_of(i), found->second);
  }
}

}  // namespace

struct Snapshot::State {
  explicit State(const Runtime& original) : runtime(original) {}

  Runtime runtime;
};

std::string_view version() { return TENET_VERSION; }

Runtime& runtime_of(World& world) { return world.runtime(); }

World::World() : World(Options()) {}
World::World(const Options& options) : runtime_(std::make_unique<Runtime>(options)) {}
World::World(World&& other) noexcept = default;
World::~World() = default;

World::World(const World& other) {
  if (other.changing().habitat)
    throw_usage_error("a world that has an environment cannot be copied");
  runtime_ = std::make_unique<Runtime>(*other.runtime_);
}

World& World::operator=(World other) noexcept {
  runtime_ = std::move(other.runtime_);
  return *this;
}

Runtime& World::runtime() const {
  if (!runtime_) throw_usage_error("the world has been moved from");
  return *runtime_;
}

Runtime& World::changing() const {
  if (runtime().is_in_round())
    throw_usage_error("the world cannot do that in the middle of an agent's step",
                      "leave it to `post`, or make the step an action");
  return *runtime_;
}

void World::load(const std::filesystem::path& path) { load(std::vector{path}); }

void World::load(const std::vector<std::filesystem::path>& paths) {
  Runtime& runtime = changing();
  AgentSystem& system = runtime.system;
  Problems problems;
  const Sources sources = read_sources(paths, system.loader().files(), problems);
  const Project& project = sources.project;
  runtime.services.configure(sources.folder);
  const EnvironmentMaker port =
      runtime.actions.usual().begin ? EnvironmentMaker() : find_port(runtime, project, problems);
  if (project.java_environment && !port && !system.has_environment)
    problems.push_back(*project.java_environment);
  const Problems missing = missing_classes(project, runtime.extensions);
  problems.insert(problems.end(), missing.begin(), missing.end());

  if (project.has_artifacts) start_artifact_programs(*this, runtime, problems);

  add_sources(system, sources, problems);
  runtime.accept(problems);

  give_classes_their_hooks(project, runtime.extensions);
  if (port) runtime.settle_in(port);
  if (runtime.habitat && !project.environment.name.empty())
    runtime.habitat->arguments = values_of(project.environment.arguments);
  if (system.witness != nullptr) system.witness->note_load(sources.files);
}

void World::add_agent(const std::string& name, const std::string& source) {
  changing().add_agents({.name = name}, source);
}

void World::add_agents(const std::string& name, const std::string& source, std::uint32_t count) {
  if (count > limits::agent_instances)
    throw_usage_error(
        fmt::format("{} is past the limit of {} agents", count, limits::agent_instances));
  if (count > 0)
    changing().add_agents({.name = count == 1 ? name + "1" : name, .instances = count}, source);
}

std::vector<std::string> World::agents() const { return runtime().agent_names(); }

bool World::step() { return runtime().step(*this); }

Ending World::run(std::optional<std::chrono::microseconds> limit) {
  return runtime().run(*this, limit);
}

Progress World::poll(std::optional<std::chrono::microseconds> until) {
  return runtime().poll(*this, until);
}

void World::on_wake(std::function<void()> handler) { runtime().on_wake(std::move(handler)); }

void World::keep_alive(bool is_kept) { runtime().awaits_input = is_kept; }

void World::advance(std::chrono::microseconds time) {
  AgentSystem& system = changing().system;
  if (system.clock.is_real) throw_usage_error("only the virtual clock can be advanced");
  if (time.count() < 0) throw_usage_error("the clock cannot go back");
  system.set_time(system.clock.now + std::min<Time>(time.count(), (never - system.clock.now) / 2));
}

void World::close(std::chrono::microseconds grace) { runtime().close(*this, grace); }

void World::interrupt() {
  if (runtime_) runtime_->interrupt();
}

Snapshot World::snapshot() const {
  if (const auto& habitat = changing().habitat) habitat->pass_on_percepts();
  Snapshot snapshot;
  snapshot.state_ = std::make_shared<Snapshot::State>(changing());
  return snapshot;
}

void World::restore(const Snapshot& snapshot) {
  if (!snapshot.state_) throw_usage_error("the snapshot is empty");
  runtime().restore(*this, snapshot.state_->runtime);
}

std::chrono::microseconds World::elapsed() const { return runtime().elapsed(); }

std::uint64_t World::seed() const { return runtime().system.seed(); }

bool World::has_drawn_random_numbers() const { return runtime().system.outbox.drew_random; }

int World::exit_status() const {
  const AgentSystem& system = runtime().system;
  if (system.stopped) return system.exit_status;
  return system.outbox.goal_failed_unhandled && runtime_->is_idle() ? 1 : 0;
}

std::vector<Diagnostic> World::blocked() {
  return to_diagnostics(changing().system.blocked_intentions());
}

}  // namespace tenet
