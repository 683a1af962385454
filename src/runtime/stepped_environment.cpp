#include <algorithm>
#include <unordered_set>

#include "runtime/diagnostics.hpp"
#include "runtime/values.hpp"
#include "tenet/environment.hpp"

namespace tenet {

class SteppedEnvironment::Turns {
 public:
  explicit Turns(SteppedEnvironment& environment) : environment_(environment) {}

  void set_pace(const Pace& pace) {
    pace_ = pace;
    if (!is_stepping_) await_actions();
  }

  void add(const Action& action) {
    if (acting_.contains(action.agent) && pace_.surplus != Surplus::Queue) {
      return environment_.finish(action,
                                 {.succeeded = pace_.surplus == Surplus::Ignore,
                                  .message = "the agent already has an action in this step"});
    }
    Request request{action, environment_.steps_for(action)};
    environment_.hold(action);
    enter(std::move(request));
    step_if_complete();
  }

  void drop(const Action& action) {
    const auto is_it = [&](const Request& each) {
      return each.action.id == action.id && each.action.agent == action.agent;
    };
    std::erase_if(queued_, is_it);
    if (std::erase_if(requests_, is_it) == 0) return;
    acting_.erase(action.agent);
    admit_queued();
  }

  void count_agents() {
    agents_.reset();
    step_if_complete();
  }

  void conclude(const std::vector<ActionOutcome>& outcomes) {
    if (!is_stepping_ || outcomes.size() != due_.size())
      throw_usage_error("a step needs one outcome for each of its actions, and only once");
    is_stepping_ = false;
    const std::vector<Action> done = std::exchange(due_, {});
    for (const Action& action : done) acting_.erase(action.agent);
    admit_queued();
    await_actions();
    for (std::size_t i = 0; i < done.size(); ++i) {
      try {
        environment_.finish(done[i], outcomes[i]);
      } catch (const Error&) {
        environment_.finish(done[i], {.succeeded = false, .message = current_exception_message()});
      }
    }
  }

 private:
  struct Request {
    Action action;
    int steps_left;
  };

  void enter(Request request) {
    (acting_.insert(request.action.agent).second ? requests_ : queued_)
        .push_back(std::move(request));
  }

  void admit_queued() {
    for (Request& request : std::exchange(queued_, {})) enter(std::move(request));
  }

  void await_actions() {
    ++alarm_;
    is_complete_ = false;
    if (pace_.timeout.count() > 0) step_after(std::max(pace_.timeout, pace_.interval));
    step_if_complete();
  }

  void step_if_complete() {
    if (is_stepping_ || is_complete_ || requests_.empty()) return;
    if (!agents_) agents_ = environment_.agents().size();
    if (requests_.size() < *agents_) return;
    is_complete_ = true;
    step_after(std::min(last_step_at_ + pace_.interval - environment_.elapsed(), pace_.interval));
  }

  // The latest alarm is the only one that counts.
  void step_after(std::chrono::microseconds delay) {
    environment_.after(delay, [this, alarm = ++alarm_] {
      if (alarm == alarm_) step();
    });
  }

  void step() {
    is_stepping_ = true;
    last_step_at_ = environment_.elapsed();
    for (Request& request : requests_)
      if (--request.steps_left <= 0) due_.push_back(std::move(request.action));
    std::erase_if(requests_, [](const Request& request) { return request.steps_left <= 0; });
    environment_.take_step(++steps_, std::vector(due_));
  }

  SteppedEnvironment& environment_;
  Pace pace_;
  std::vector<Request> requests_;  // One at most for each agent, in the order of their coming.
  std::vector<Request> queued_;
  std::vector<Action> due_;  // In the step that is being taken.
  std::unordered_set<std::string> acting_;
  std::optional<std::size_t> agents_;
  std::uint64_t steps_ = 0;
  std::uint64_t alarm_ = 0;
  std::chrono::microseconds last_step_at_{};
  bool is_complete_ = false;
  bool is_stepping_ = false;
};

SteppedEnvironment::SteppedEnvironment() : turns_(std::make_unique<Turns>(*this)) {}
SteppedEnvironment::SteppedEnvironment(const Pace& pace) : SteppedEnvironment() { set_pace(pace); }
SteppedEnvironment::~SteppedEnvironment() = default;

int SteppedEnvironment::steps_for(const Action& /*action*/) { return 1; }
void SteppedEnvironment::end_step(std::uint64_t /*step*/) {}

void SteppedEnvironment::set_pace(const Pace& pace) { turns_->set_pace(pace); }
void SteppedEnvironment::begin(const Action& action) { turns_->add(action); }
void SteppedEnvironment::cancel(const Action& action) { turns_->drop(action); }
void SteppedEnvironment::agents_changed() { turns_->count_agents(); }

void SteppedEnvironment::take_step(std::uint64_t step, const std::vector<Action>& actions) {
  std::vector<ActionOutcome> outcomes;
  outcomes.reserve(actions.size());
  for (const Action& action : actions) {
    try {
      outcomes.push_back(act(action));
    } catch (...) {
      outcomes.push_back({.succeeded = false, .message = current_exception_message()});
    }
  }
  // No agent runs before `end_step` is through, and an exception in it strands none.
  conclude_step(outcomes);
  end_step(step);
}

void SteppedEnvironment::conclude_step(const std::vector<ActionOutcome>& outcomes) {
  turns_->conclude(outcomes);
}

}  // namespace tenet
