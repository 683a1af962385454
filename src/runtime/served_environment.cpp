// The other end of `ProgramLink`: an `Environment` as a program of its own.
#include <iostream>
#include <map>
#include <mutex>
#include <thread>

#include "runtime/diagnostics.hpp"
#include "runtime/surroundings.hpp"
#include "runtime/values.hpp"
#include "runtime/wire.hpp"

namespace tenet {
namespace {

using wire::Json;

// What the environment does for a request leaves in one line, with the answer. What its other
// threads do leaves at once.
class Streams final : public Surroundings {
 public:
  void serve(Environment& environment, const Json& request) {
    const std::uint64_t id = request.at("id");
    now_ = wire::read_time(request.at("time"), "the time");
    is_serving_ = true;
    Json answer{{"id", id}};
    try {
      carry_out(environment, request);
    } catch (...) {
      answer = {{"id", id}, {"ok", false}, {"message", current_exception_message()}};
      const std::scoped_lock lock(mutex_);
      actions_.erase(id);
    }
    is_serving_ = false;
    const std::scoped_lock lock(mutex_);
    if (const auto open = actions_.find(id); open != actions_.end())
      answer[open->second.is_held ? "held" : "later"] = true;
    if (!std::exchange(is_answered_, false)) batch_.push_back(std::move(answer));
    latest_action_ = 0;
    write(std::exchange(batch_, Json::array()));
  }

  void edit(Edit kind, std::string_view agent, std::span<const Literal> literals) override {
    constexpr std::array names{"add", "remove", "set", "clear"};
    Json message{{names[static_cast<std::size_t>(kind)],
                  kind == Edit::ClearAll ? Json(true) : wire::write_all(literals)}};
    if (!agent.empty()) message["agent"] = agent;
    for (const Literal& literal : literals) checked_percept(literal, kind);
    const std::scoped_lock lock(mutex_);
    send(std::move(message));
  }

  void finish(const Action& action, const ActionOutcome& outcome) override {
    Json message = wire::write(outcome);
    message["id"] = action.id;
    const std::scoped_lock lock(mutex_);
    if (actions_.erase(action.id) == 0) return;
    is_answered_ = is_answered_ || action.id == latest_action_;
    send(std::move(message));
  }

  void hold(const Action& action) override {
    const std::scoped_lock lock(mutex_);
    const auto open = actions_.find(action.id);
    if (open == actions_.end()) return;
    open->second.is_held = true;
    if (action.id != latest_action_) send({{"id", action.id}, {"held", true}});
  }

  void after(std::chrono::microseconds delay, std::function<void()> task) override {
    const std::scoped_lock lock(mutex_);
    timers_.emplace(++timers_set_, std::move(task));
    send({{"after", wire::write(std::max(delay, {}))}, {"timer", timers_set_}});
  }

  void keep_alive(bool is_kept) override {
    const std::scoped_lock lock(mutex_);
    send({{"keep_alive", is_kept}});
  }

  std::vector<std::string> agents() const override { return agents_; }
  std::chrono::microseconds elapsed() const override { return now_; }

 private:
  struct Open {
    Action action;
    bool is_held = false;
  };

  void carry_out(Environment& environment, const Json& request) {
    const std::string type = wire::read_text(request, "type");
    if (request.contains("agents")) agents_ = request["agents"];
    std::unique_lock lock(mutex_);
    latest_action_ = type == "action" ? request["id"].get<std::uint64_t>() : 0;
    if (type == "action") {
      const Action action = wire::read_action(request);
      actions_.emplace(action.id, Open{action});
      lock.unlock();
      return environment.begin(action);
    }
    const auto cancelled =
        actions_.extract(type == "cancel" ? request["action"].get<std::uint64_t>() : 0);
    const auto timer = timers_.extract(type == "timer" ? request["timer"].get<std::uint64_t>() : 0);
    lock.unlock();
    if (cancelled) environment.cancel(cancelled.mapped().action);
    if (timer) timer.mapped()();
    if (type == "start") environment.start(wire::read_values(request["arguments"], "arguments"));
    if (type == "agents") environment.agents_changed();
    if (type == "step")
      throw_usage_error("this environment keeps its own steps; remove 'steps' from tenet.toml");
  }

  // With the mutex. Until the first request, all is kept for its answer.
  void send(Json message) {
    const bool waits = std::this_thread::get_id() == thread_ && (is_serving_ || !has_written_);
    waits ? batch_.push_back(std::move(message)) : write(message);
  }

  void write(const Json& message) {
    wire::write_line(output_, message);
    has_written_ = true;
  }

  std::FILE* const output_ = wire::take_standard_output();
  const std::thread::id thread_ = std::this_thread::get_id();
  bool is_serving_ = false;
  std::vector<std::string> agents_;
  std::chrono::microseconds now_{};

  std::mutex mutex_;
  Json batch_ = Json::array();
  bool has_written_ = false;
  std::uint64_t latest_action_ = 0;
  bool is_answered_ = false;
  std::map<std::uint64_t, Open> actions_;
  std::map<std::uint64_t, std::function<void()>> timers_;
  std::uint64_t timers_set_ = 0;
};

}  // namespace

int serve_environment(Environment& environment) {
  return wire::serve_as("an environment", [&] {
    const auto streams = std::make_shared<Streams>();
    Surroundings::attach(environment, streams);
    for (std::string line; std::getline(std::cin, line);) {
      const Json request = json::parse(line);
      if (json::member(request, "type") == "stop") break;
      streams->serve(environment, request);
      std::cout.flush();
    }
    environment.stop();
  });
}

}  // namespace tenet
