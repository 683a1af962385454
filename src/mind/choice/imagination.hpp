// A world that holds a copy of one agent, and leads nowhere.
//
// An agent reaches the outside only through its `Society`. This one holds the real world and the
// real agent as constants, has no host and no artifacts, and keeps no effect, so nothing that the
// copy does can get out. The copy runs on the same VM as any agent.
#pragma once

#include "mind/mind.hpp"
#include "mind/seclusion.hpp"

namespace tenet {

struct Choices;
struct Forecast;

// What came of a roll-out.
struct Vision {
  enum class End : std::uint8_t {
    Unfinished,  // It ran out of steps.
    Achieved,
    Recovered,  // It failed, and a failure plan dealt with that.
    Failed,
    Stuck,    // It waits for something that only the outside could bring.
    Unknown,  // It needs something that cannot be imagined.
  };

  End end = End::Unfinished;
  Term failure{};  // The annotations.
  Term goal{};     // With the values that it was given.
  double cost = 0;
  Vector<Term> actions{};
  std::uint32_t plans = 0;       // How many the desire started.
  bool is_random = false;        // Another roll-out could go otherwise.
  bool could_go_deeper = false;  // It made a choice blindly, for want of levels and not of steps.
};

class Imagination final : private HostCode, public Seclusion {
 public:
  static constexpr std::int64_t max_steps = 100'000;  // With those of the roll-outs inside it.
  static constexpr std::uint32_t usual_depth = 3;

  // These charge `mind` for the steps. `draw` tells apart the roll-outs made from one state.
  // `goal` is a detached literal or plan body.
  static Vision of_goal(Mind& mind, const Term& goal, std::uint64_t draw);
  // Pursues an instance of a desire, beginning with the forecast's option.
  static Vision of_option(Mind& mind, std::uint32_t instance, const Forecast& option,
                          std::uint64_t draw);

  std::uint32_t depth() const { return depth_; }
  // Whether its copy can afford roll-outs of its own.
  bool has_room() const { return depth_ < most_depth_ && has_steps_to_spare(); }
  // What the real agent has learned, or null.
  const Choices* memories() const { return memories_; }
  // The option that this instance has to begin with, if any. It is given once.
  const Forecast* take_first_option(std::uint32_t instance);

  // Ends the roll-out as `Unknown`, and throws `StepError`.
  [[noreturn]] void give_up();

  // How the copy's mind tells of what happens.
  void note_action(const Term& action, double cost);
  void note_plan(std::uint32_t instance);
  void note_blind_choice() { vision_.could_go_deeper |= !is_over_; }
  void note_handled(std::uint32_t depth, const Term& failure);
  void end_goal(Intention& intention, PlanEnd how, const Term& failure);
  // `failure` is none if it is achieved.
  void end_desire(std::uint32_t instance, const Term& failure);

  bool request_action(std::uint64_t id, Term action) override;
  bool send(const Term& receiver, Message&& message) override;
  bool has_agent(const Term& name) const override;
  Term agent_names() const override { return real_.agent_names(); }
  Term create_agent(const Term& name, const std::string& source, const Span& from) override;
  Term clone_agent(const Term& name, std::uint64_t cloning) override;
  Term providers(const std::string& service) const override { return real_.providers(service); }
  Loader& loader() override { give_up(); }

 private:
  Imagination(const Mind& mind, std::uint64_t draw);
  ~Imagination() = default;

  template <class Begin>
  static Vision roll_out(Mind& mind, std::uint64_t draw, Begin begin);
  bool has_steps_to_spare() const { return steps_ < most_steps_ / 2; }
  void run();
  void publish_shared(Mind& mind);
  void conclude(Vision::End end);

  const Counsel* counsel_for(const Term& /*agent*/) const override { return nullptr; }
  Term run_action(std::string_view /*name*/, const Term& /*agent*/,
                  const Term& /*arguments*/) override {
    give_up();
  }
  double evaluate(std::string_view /*name*/, std::span<const Term> /*arguments*/) override {
    give_up();
  }

  const Society& real_;
  const Choices* memories_;
  std::uint32_t depth_;
  std::uint32_t most_depth_;
  std::int64_t most_steps_;
  std::int64_t steps_ = 0;
  Agent copy_;
  Vector<Term> newcomers_;
  std::uint32_t instance_ = no_instance;
  const Forecast* first_option_ = nullptr;
  bool is_over_ = false;
  Vision vision_;
};

}  // namespace tenet
