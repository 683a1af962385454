#include "runtime/habitat.hpp"

#include "runtime/diagnostics.hpp"
#include "runtime/runtime.hpp"
#include "runtime/values.hpp"

namespace tenet {

namespace {

[[noreturn]] void throw_failure_to_start(const std::string& cause) {
  throw Error({to_diagnostic(
      {.code = "environment", .message = "the environment did not start: " + cause})});
}

}  // namespace

void Habitat::adopt(std::shared_ptr<Environment> environment) {
  attach(*environment, shared_from_this());
  environment_ = std::move(environment);
  runtime_.load()->actions.set_usual(
      {.begin = [to = environment_.get()](World& /*world*/,
                                          const Action& action) { to->begin(action); },
       .cancel = [to = environment_.get()](const Action& action) { to->cancel(action); }});
}

void Habitat::start() {
  if (stage_ != Stage::New) return;
  agents_seen_ = runtime_.load()->system.size();
  try {
    environment_->start(arguments);
  } catch (...) {
    throw_failure_to_start(current_exception_message());
  }
  stage_ = Stage::Starting;
}

void Habitat::attend() {
  Runtime& runtime = *runtime_;
  AgentSystem& system = runtime.system;
  if (start_failure_) throw_failure_to_start(*std::exchange(start_failure_, {}));
  if (stage_ == Stage::Stopped || holds_up_agents()) return;
  stage_ = Stage::Running;
  if (std::exchange(agents_seen_, system.size()) != system.size())
    runtime.guarded("the environment", [&] { environment_->agents_changed(); });
  timers.run_due(system.clock.now, runtime);
  pass_on_percepts();
}

void Habitat::pass_on_percepts() {
  Runtime& runtime = *runtime_;
  const bool is_news = !changes_.empty() || !runtime.system.percepts.is_in_use;
  if (!is_news || stage_ != Stage::Running || holds_up_agents()) return;
  runtime.system.perceive(changes_);
  changes_.clear();
}

bool Habitat::has_news() const {
  return stage_ == Stage::Running && !holds_up_agents() &&
         (!changes_.empty() || agents_seen_ != runtime_.load()->system.size());
}

bool Habitat::holds_up_agents() const {
  return awaits_answers() && (stage_ == Stage::Starting || !runtime_.load()->system.clock.is_real);
}

void Habitat::stop() {
  const Stage before = std::exchange(stage_, Stage::Stopped);
  timers = {};
  is_kept_alive_ = false;
  if (before == Stage::Starting || before == Stage::Running)
    runtime_.load()->guarded("stopping the environment", [&] { environment_->stop(); });
}

void Habitat::detach() {
  std::unique_lock lock(mutex_);
  runtime_ = nullptr;
  lock.unlock();
  changes_.clear();
  timers = {};
  environment_.reset();
}

Runtime* Habitat::serving() const {
  Runtime* runtime = Runtime::between_rounds();
  return runtime == runtime_ ? runtime : nullptr;
}

void Habitat::post(Inbox::Task task) {
  const std::scoped_lock lock(mutex_);
  if (Runtime* runtime = runtime_) {
    // A snapshot may take it to another world.
    runtime->post([self = weak_from_this(), task = std::move(task)](Runtime& taker) {
      if (taker.habitat && taker.habitat == self.lock()) task(taker);
    });
  }
}

// Nothing changes if a literal is refused.
void Habitat::note(Edit kind, std::string_view agent, std::span<const Literal> literals) {
  using Kind = PerceptChange::Kind;
  const Term name = agent.empty() ? Term() : Term::atom(agent);
  const std::size_t before = changes_.size();
  if (kind >= Edit::Set)
    changes_.push_back({kind == Edit::Set ? Kind::Clear : Kind::ClearAll, name});
  try {
    for (const Literal& literal : literals)
      changes_.push_back(
          {kind == Edit::Remove ? Kind::Remove : Kind::Add, name, checked_percept(literal, kind)});
  } catch (const Error&) {
    changes_.resize(before);
    throw;
  }
}

void Habitat::edit(Edit kind, std::string_view agent, std::span<const Literal> literals) {
  if (serving() != nullptr) return note(kind, agent, literals);
  // Only to refuse a bad one now: terms stay on the thread that made them.
  for (const Literal& literal : literals) checked_percept(literal, kind);
  post([this, kind, agent = std::string(agent),
        kept = std::vector(literals.begin(), literals.end())](Runtime& /*runtime*/) {
    note(kind, agent, kept);
  });
}

void Habitat::finish(const Action& action, const ActionOutcome& outcome) {
  if (Runtime* runtime = serving()) return runtime->actions.finish(action, outcome);
  const std::scoped_lock lock(mutex_);
  if (Runtime* runtime = runtime_) runtime->actions.finish(action, outcome);
}

void Habitat::hold(const Action& action) {
  const std::scoped_lock lock(mutex_);
  if (Runtime* runtime = runtime_) runtime->actions.hold(action);
}

void Habitat::after(std::chrono::microseconds delay, std::function<void()> task) {
  const auto set_timer = [this, delay, task = std::move(task)](Runtime& runtime) {
    if (stage_ == Stage::Stopped) return;
    timers.add(runtime.system.clock.now, delay,
               [task](Runtime& later) { later.guarded("a timer of the environment", task); });
  };
  Runtime* runtime = serving();
  runtime != nullptr ? set_timer(*runtime) : post(set_timer);
}

void Habitat::keep_alive(bool is_kept) {
  is_kept_alive_ = is_kept;
  post([](Runtime& /*woken*/) {});
}

std::vector<std::string> Habitat::agents() const {
  const Runtime* runtime = runtime_;
  return runtime != nullptr ? runtime->agent_names() : std::vector<std::string>();
}

std::chrono::microseconds Habitat::elapsed() const {
  const Runtime* runtime = runtime_;
  return runtime != nullptr ? runtime->elapsed() : std::chrono::microseconds();
}

}  // namespace tenet
