#include "replay/lockstep.hpp"

#include "replay/lookout.hpp"

namespace tenet::replay {
namespace {

// An edited agent that needs more to get as far as the recorded one is taken to be in a loop.
constexpr std::int64_t least_steps_allowed = 20'000'000;
constexpr std::int64_t steps_allowed_per_step = 100;
// An agent that is never idle may have this many decisions out of order.
constexpr std::size_t max_unpaired = 1000;

bool has_work_in(AgentSystem& system, const Term& name) {
  bool has_work = false;
  system.inspect(name, [&](Mind& mind) { has_work = mind.has_work(); });
  return has_work && !system.stopped;
}

}  // namespace

// Notes the decisions of one world as they are made.
class Lockstep::Side : public Watcher {
 public:
  Side(Lockstep& both, bool is_recorded) : both_(both), is_recorded_(is_recorded) {}

  // True if there were any.
  bool take_decisions() {
    if ((is_recorded_ ? both_.recorded_ : both_.edited_).outbox.effects.empty()) return false;
    bool has_any = false;
    (is_recorded_ ? both_.recorded_clerk : both_.edited_clerk)
        .take(intention_, line_, [&](const Term& agent, Decision decision) {
          // Making an agent is a decision of its maker.
          Twin& twin = twin_ != nullptr ? *twin_ : touch(agent);
          decision.step = both_.round_began_;
          ++(is_recorded_ ? twin.recorded : twin.edited).decisions;
          (is_recorded_ ? twin.unpaired.recorded : twin.unpaired.edited)
              .push_back(std::move(decision));
          has_any = true;
        });
    return has_any;
  }

  bool halts_cycle(Mind& mind) final {
    const bool halts = pass(mind, take_decisions());
    leave_line();
    return halts;
  }
  bool halts_step(Mind& mind, Intention& intention) final {
    if (pass(mind, take_decisions())) return true;
    intention_ = intention.id;
    if (const std::optional<Line> line = line_of(mind, intention, 0))
      (is_recorded_ ? twin_->recorded : twin_->edited).line = line_ = line->span;
    return false;
  }

 protected:
  ~Side() = default;

  // Between two steps. True to end the slice.
  virtual bool pass(Mind& mind, bool has_decided) = 0;

  Twin& touch(const Term& agent) {
    both_.touched_.insert(agent);
    return both_.twins[agent];
  }
  void begin(Mind& mind) {
    take_decisions();
    twin_ = &touch(mind.agent.name);
    mind.watcher = this;
  }
  void leave_line() {
    intention_ = 0;
    line_ = {};
  }

  Lockstep& both_;
  Twin* twin_ = nullptr;  // Whose slice it is.

 private:
  bool is_recorded_;
  std::uint64_t intention_ = 0;
  Span line_;
};

class Lockstep::Leader final : public Side {
 public:
  explicit Leader(Lockstep& both) : Side(both, true) {}

  std::int64_t run_slice(Mind& mind, std::int64_t steps) override {
    begin(mind);
    Twin::Slice& slice = twin_->slice.emplace(Twin::Slice{steps, steps, ++turns_});
    const std::int64_t taken = mind.run(steps);
    if (take_decisions()) slice.fuel_at_last_decision.reset();
    leave_line();
    slice.went_idle = !mind.has_work();
    slice.decisions = twin_->recorded.decisions;
    twin_->steps_allowed =
        std::max(twin_->steps_allowed, least_steps_allowed) + taken * steps_allowed_per_step;
    twin_ = nullptr;
    return taken;
  }

 private:
  bool pass(Mind& mind, bool has_decided) override {
    if (has_decided) twin_->slice->fuel_at_last_decision = mind.fuel;
    return false;
  }

  std::size_t turns_ = 0;
};

// A program that is as it was takes the very same slices.
class Lockstep::Follower final : public Side, public Chooser {
 public:
  explicit Follower(Lockstep& both) : Side(both, false) {}

  void order(std::span<AgentId> agents) override {
    std::ranges::stable_sort(agents, {}, [this](AgentId id) {
      const Term& name = both_.edited_.name_of(id);
      const auto twin = name ? both_.twins.find(name) : both_.twins.end();
      return twin != both_.twins.end() && twin->second.slice ? twin->second.slice->turn : 0;
    });
  }
  std::int64_t slice() override { return FixedChooser::usual_slice; }

  // The clock is the recorded one, so no step counts.
  std::int64_t run_slice(Mind& mind, std::int64_t steps) override {
    begin(mind);
    Twin& twin = *twin_;
    const std::optional<Twin::Slice> slice = std::exchange(twin.slice, std::nullopt);
    goes_to_the_end_ = slice ? slice->went_idle : !both_.has_recorded_work(mind.agent.name);
    fuel_when_level_ = slice ? slice->fuel_at_last_decision : std::nullopt;
    level_ = slice ? slice->decisions : twin.recorded.decisions;
    if (!slice) twin.steps_allowed = std::max(twin.steps_allowed, least_steps_allowed);
    is_halted_ = false;

    bool may_go_on = true;
    const auto run = [&](std::int64_t length) {
      twin.steps_allowed -= mind.run(length) + steps_allowed_per_step;
      take_decisions();
      leave_line();
      may_go_on = !mind.has_ended_slice() && mind.fuel_left() <= 0 && !is_halted_;
    };
    if (slice) run(slice->length);
    while (may_go_on && is_behind(mind)) run(steps);
    has_stragglers = has_stragglers || is_behind(mind);
    twin_ = nullptr;
    return 0;
  }

  bool has_stragglers = false;

 private:
  bool is_behind(const Mind& mind) {
    Twin& twin = *twin_;
    if (!mind.has_work() || (!goes_to_the_end_ && twin.edited.decisions >= level_)) return false;
    twin.is_runaway = twin.steps_allowed < 0 || is_far_ahead();
    return !twin.is_runaway;
  }
  bool is_far_ahead() const {
    return twin_->edited.decisions > twin_->recorded.decisions + max_unpaired;
  }

  bool pass(Mind& mind, bool has_decided) override {
    const Twin& twin = *twin_;
    if (has_decided && !goes_to_the_end_ && twin.edited.decisions >= level_) {
      is_halted_ = !fuel_when_level_ || twin.edited.decisions > level_;
      mind.fuel = is_halted_ ? 0 : std::min(mind.fuel, fuel_when_level_.value_or(0));
    }
    return is_halted_;
  }

  bool goes_to_the_end_ = false;
  std::uint64_t level_ = 0;  // The decisions to have made by the end of the slice.
  std::optional<std::int64_t> fuel_when_level_;
  bool is_halted_ = false;
};

Lockstep::Lockstep(AgentSystem& recorded, AgentSystem& edited)
    : recorded_clerk(recorded),
      edited_clerk(edited),
      recorded_(recorded),
      edited_(edited),
      leader_(std::make_unique<Leader>(*this)),
      follower_(std::make_unique<Follower>(*this)) {
  recorded.watcher = leader_.get();
  edited.watcher = follower_.get();
}

Lockstep::~Lockstep() { recorded_.watcher = edited_.watcher = nullptr; }

bool Lockstep::has_recorded_work(const Term& name) const {
  return recorded_.stopped || has_work_in(recorded_, name);
}

void Lockstep::follow() {
  leader_->take_decisions();
  // Agents that have nothing to do in the recorded run may keep each other busy in this one.
  for (std::size_t rounds = 0; rounds < max_unpaired * max_unpaired; ++rounds) {
    follower_->has_stragglers = false;
    if (edited_.run_rounds(1, never, *follower_, nullptr) == 0) break;
    const bool is_recorded_idle = !recorded_.has_runnable() && !recorded_.stopped;
    if (!follower_->has_stragglers && (!is_recorded_idle || !agrees())) break;
  }
  follower_->take_decisions();
  for (const Term& name : touched_) twins[name].slice.reset();
  round_began_ = recorded_.steps_taken();
}

bool Lockstep::agrees() {
  leader_->take_decisions();
  follower_->take_decisions();
  bool all_agree = true;
  std::erase_if(touched_, [&](const Term& name) {
    Twin& twin = twins[name];
    Unpaired& unpaired = twin.unpaired;
    unpaired.pair_off([&](const Decision& was, const Decision& is) {
      // Two plans that have both been edited are taken for one, and their steps will tell.
      return was.deed == is.deed && (!was.plan || !is.plan || *was.plan == *is.plan ||
                                     (!edited_clerk.has_plan(name, *was.plan) &&
                                      !recorded_clerk.has_plan(name, *is.plan)));
    });
    const std::size_t left = std::max(unpaired.recorded.size(), unpaired.edited.size());
    if (left == 0 && !twin.is_runaway) return true;
    const bool is_settled = !has_recorded_work(name) && !has_work_in(edited_, name);
    all_agree = all_agree && !twin.is_runaway && !is_settled && left <= max_unpaired;
    return false;
  });
  return all_agree;
}

}  // namespace tenet::replay
