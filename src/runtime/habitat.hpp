// A world's side of its environment: starts and stops it, keeps its timers, and gathers the changes
// to its percepts until the next round.
#pragma once

#include "runtime/agenda.hpp"
#include "runtime/surroundings.hpp"
#include "world/percepts.hpp"

namespace tenet {

class Habitat;
using EnvironmentMaker = std::function<std::shared_ptr<Environment>(Habitat&)>;

class Habitat final : public Surroundings, public std::enable_shared_from_this<Habitat> {
 public:
  explicit Habitat(Runtime& runtime) : runtime_(&runtime) {}

  // Makes it the handler of the actions that have no definition.
  void adopt(std::shared_ptr<Environment> environment);
  // Before each batch of rounds. Both throw `Error` if the environment fails to start.
  void start();
  void attend();
  void pass_on_percepts();
  void stop();
  // The environment may outlive the world, and its calls then do nothing.
  void detach();

  // For an environment in another process, which owes an answer to each request.
  void expect_answers(int more) { answers_due_ += more; }
  void fail_to_start(std::string cause) { start_failure_ = std::move(cause); }
  bool awaits_answers() const { return answers_due_ > 0; }
  // The agents wait for its first answer. On the virtual clock they wait for each, so that a run
  // does not depend on how quick it is.
  bool holds_up_agents() const;
  // Whether `attend` has something to pass on.
  bool has_news() const;
  bool is_kept_alive() const { return is_kept_alive_; }
  // From any thread. Nothing is done once the world has gone.
  void post(Inbox::Task task);

  void edit(Edit kind, std::string_view agent, std::span<const Literal> literals) override;
  void finish(const Action& action, const ActionOutcome& outcome) override;
  void hold(const Action& action) override;
  void after(std::chrono::microseconds delay, std::function<void()> task) override;
  void keep_alive(bool is_kept) override;
  std::vector<std::string> agents() const override;
  std::chrono::microseconds elapsed() const override;

  List arguments;
  Agenda timers;

 private:
  enum class Stage : std::uint8_t { New, Starting, Running, Stopped };

  // Null unless this is the world's thread, between rounds.
  Runtime* serving() const;
  void note(Edit kind, std::string_view agent, std::span<const Literal> literals);

  mutable std::mutex mutex_;
  std::atomic<Runtime*> runtime_;
  std::shared_ptr<Environment> environment_;
  Stage stage_ = Stage::New;
  std::optional<std::string> start_failure_;
  std::vector<PerceptChange> changes_;
  std::size_t agents_seen_ = 0;
  int answers_due_ = 0;
  std::atomic<bool> is_kept_alive_ = false;
};

}  // namespace tenet
