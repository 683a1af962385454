#include "tenet/environment.hpp"

#include "runtime/diagnostics.hpp"
#include "runtime/surroundings.hpp"
#include "runtime/values.hpp"

namespace tenet {
namespace {

using Edit = Surroundings::Edit;

// A constructor may add percepts and set timers, long before there is a world.
class Unattached final : public Surroundings {
 public:
  void edit(Edit kind, std::string_view agent, std::span<const Literal> literals) override {
    for (const Literal& literal : literals) checked_percept(literal, kind);
    calls.emplace_back([kind, agent = std::string(agent),
                        kept = std::vector(literals.begin(), literals.end())](Surroundings& world) {
      world.edit(kind, agent, kept);
    });
  }
  void after(std::chrono::microseconds delay, std::function<void()> task) override {
    calls.emplace_back(
        [delay, task = std::move(task)](Surroundings& world) { world.after(delay, task); });
  }
  void keep_alive(bool is_kept) override {
    calls.emplace_back([is_kept](Surroundings& world) { world.keep_alive(is_kept); });
  }
  void finish(const Action& action, const ActionOutcome& /*outcome*/) override { hold(action); }
  void hold(const Action& /*action*/) override {
    throw_usage_error("this environment belongs to no world");
  }
  std::vector<std::string> agents() const override { return {}; }
  std::chrono::microseconds elapsed() const override { return {}; }

  std::vector<std::function<void(Surroundings&)>> calls;
};

constexpr std::string_view everyone;

std::string_view named(std::string_view agent) {
  if (agent.empty()) throw_usage_error("an agent's name cannot be empty");
  return agent;
}

}  // namespace

void Surroundings::attach(Environment& environment, std::shared_ptr<Surroundings> surroundings) {
  const auto* before = dynamic_cast<Unattached*>(environment.surroundings_.get());
  if (before == nullptr) throw_usage_error("an environment can serve only one world");
  for (const auto& call : before->calls) call(*surroundings);
  environment.surroundings_ = std::move(surroundings);
}

Term Surroundings::checked_percept(const Literal& literal, Edit kind) {
  Term term = to_term(literal);
  if (term.is_open() && kind != Edit::Remove)
    throw_usage_error("the percept " + literal.text() + " holds a variable or an expression");
  return term;
}

Environment::Environment() : surroundings_(std::make_shared<Unattached>()) {}
Environment::~Environment() = default;

void Environment::start(const List& /*arguments*/) {}

ActionOutcome Environment::act(const Action& action) {
  return {.succeeded = false, .message = "the environment has no action named " + action.name};
}

void Environment::begin(const Action& action) { finish(action, act(action)); }
void Environment::cancel(const Action& /*action*/) {}
void Environment::agents_changed() {}
void Environment::stop() {}

void Environment::add_percept(const Literal& percept) {
  surroundings_->edit(Edit::Add, everyone, {&percept, 1});
}

void Environment::add_percept(const std::string& agent, const Literal& percept) {
  surroundings_->edit(Edit::Add, named(agent), {&percept, 1});
}

void Environment::remove_percepts(const Literal& pattern) {
  surroundings_->edit(Edit::Remove, everyone, {&pattern, 1});
}

void Environment::remove_percepts(const std::string& agent, const Literal& pattern) {
  surroundings_->edit(Edit::Remove, named(agent), {&pattern, 1});
}

void Environment::set_percepts(std::span<const Literal> percepts) {
  surroundings_->edit(Edit::Set, everyone, percepts);
}

void Environment::set_percepts(const std::string& agent, std::span<const Literal> percepts) {
  surroundings_->edit(Edit::Set, named(agent), percepts);
}

void Environment::clear_all_percepts() { surroundings_->edit(Edit::ClearAll, everyone, {}); }

void Environment::finish(const Action& action, const ActionOutcome& outcome) {
  surroundings_->finish(action, outcome);
}

void Environment::hold(const Action& action) { surroundings_->hold(action); }

void Environment::after(std::chrono::microseconds delay, std::function<void()> task) {
  if (!task) throw_usage_error("the task is an empty function");
  surroundings_->after(delay, std::move(task));
}

void Environment::keep_alive(bool is_kept) { surroundings_->keep_alive(is_kept); }

std::vector<std::string> Environment::agents() const { return surroundings_->agents(); }

std::chrono::microseconds Environment::elapsed() const { return surroundings_->elapsed(); }

}  // namespace tenet
