#include "runtime/program_environment.hpp"

#include "runtime/program_link.hpp"
#include "runtime/runtime.hpp"

namespace tenet {
namespace {

using wire::Json;

template <class Base>
class Linked : public Base {
 public:
  Linked(const connect::EnvironmentProgram& program, Runtime& runtime, Habitat& habitat)
      : link(program, runtime.services.config().secrets, runtime, habitat) {}

  void start(const List& arguments) override { link.start(arguments); }
  void stop() override { link.stop(); }
  void agents_changed() override {
    link.tell_agents();
    Base::agents_changed();
  }

 protected:
  ProgramLink link;
};

class ProgramEnvironment final : public Linked<Environment> {
 public:
  using Linked::Linked;

  void begin(const Action& action) override {
    const Key key{action.agent, action.id};
    const auto on_answer = [this, action, key](const Json& answer) {
      if (wire::read_flag(answer, "held", false)) hold(action);
      if (wire::read_flag(answer, "held", false) || wire::read_flag(answer, "later", false))
        return false;
      finish(action, wire::read_outcome(answer));
      requests_.erase(key);
      return true;
    };
    // The answer may come at once.
    requests_[key] = 0;
    const std::uint64_t id = link.ask("action", wire::write(action), on_answer);
    if (const auto found = requests_.find(key); found != requests_.end()) found->second = id;
  }

  void cancel(const Action& action) override {
    if (const auto entry = requests_.extract({action.agent, action.id}))
      link.withdraw(entry.mapped());
  }

 private:
  using Key = std::pair<std::string, std::uint64_t>;

  std::map<Key, std::uint64_t> requests_;
};

class SteppedProgram final : public Linked<SteppedEnvironment> {
 public:
  using Linked::Linked;

 private:
  void take_step(std::uint64_t step, const std::vector<Action>& actions) override {
    const auto on_answer = [this, count = actions.size()](const Json& answer) {
      std::vector<ActionOutcome> outcomes(count, wire::read_outcome(answer));
      const Json& each = json::member(answer, "outcomes");
      wire::expect(each.is_null() || (each.is_array() && each.size() == count), "\"outcomes\"",
                   "an array with one element for each action");
      for (std::size_t i = 0; i < each.size(); ++i) {
        wire::expect(each[i].is_object(), "an outcome", "an object");
        wire::expect_only(each[i], {"ok", "message", "result", "yields", "takes"});
        outcomes[i] = wire::read_outcome(each[i]);
      }
      // Or a program that has gone would time out for ever.
      if (!link.is_running()) set_pace({});
      conclude_step(outcomes);
      return true;
    };
    link.ask("step", {{"step", step}, {"actions", wire::write_all(actions)}}, on_answer);
  }
};

SteppedEnvironment::Pace pace_of(const connect::EnvironmentProgram::Steps& steps) {
  using Surplus = SteppedEnvironment::Surplus;
  const auto from_seconds = [](double seconds) {
    return std::chrono::microseconds(std::llround(seconds * 1e6));
  };
  return {from_seconds(steps.timeout_seconds), from_seconds(steps.interval_seconds),
          steps.surplus == "queue"    ? Surplus::Queue
          : steps.surplus == "ignore" ? Surplus::Ignore
                                      : Surplus::Fail};
}

}  // namespace

EnvironmentMaker find_port(Runtime& runtime, const Project& project, Problems& problems) {
  const connect::EnvironmentProgram* program =
      runtime.services.config().port_of(project.java_environment ? project.environment.name : "");
  if (program == nullptr) return {};
  if (program->unusable) problems.push_back(*program->unusable);
  return [&runtime, program](Habitat& habitat) -> std::shared_ptr<Environment> {
    if (!program->steps) return std::make_shared<ProgramEnvironment>(*program, runtime, habitat);
    const auto stepped = std::make_shared<SteppedProgram>(*program, runtime, habitat);
    stepped->set_pace(pace_of(*program->steps));
    return stepped;
  };
}

}  // namespace tenet
