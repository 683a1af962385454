#include "replay/player.hpp"

#include <fmt/format.h>

#include "builtins/builtins.hpp"
#include "cluster/reenactment.hpp"
#include "durable/damage.hpp"
#include "durable/world_image.hpp"
#include "foresight/planning/planner.hpp"
#include "replay/encoding.hpp"
#include "runtime/diagnostics.hpp"

namespace tenet::replay {
namespace {

using durable::Damage;

class RecordedChooser final : public Chooser, private Fate {
 public:
  explicit RecordedChooser(const Schedule& choices)
      : orders_(choices.orders), slices_(choices.slices), answers_(choices.answers) {}

  void order(std::span<AgentId> agents) override {
    const auto recorded = orders_.first(std::min(agents.size(), orders_.size()));
    std::vector<AgentId> sorted(recorded.begin(), recorded.end());
    std::ranges::sort(sorted);
    if (!std::ranges::equal(sorted, agents)) throw Departure("other agents have work to do");
    std::ranges::copy(recorded, agents.begin());
    orders_ = orders_.subspan(agents.size());
  }
  std::int64_t slice() override {
    if (slices_.empty()) throw Departure("more agents have work to do");
    return std::exchange(slices_, slices_.subspan(1)).front();
  }
  Fate* fate() override { return is_fated_ ? this : nullptr; }

 private:
  std::uint32_t choose(Question /*question*/, std::uint32_t answers) override {
    if (answers_.empty() || answers_.front() >= answers)
      throw Departure("an agent has other choices than it had");
    return std::exchange(answers_, answers_.subspan(1)).front();
  }

  std::span<const AgentId> orders_;
  std::span<const std::int64_t> slices_;
  std::span<const std::uint32_t> answers_;
  bool is_fated_ = !answers_.empty();
};

bool is_name(const Term& term) { return term && term.is_literal() && term.arity() == 0; }
bool is_a_literal(const Term& term) { return term && term.is_literal(); }

bool is_sound(const Input& any) {
  if (const auto* it = std::get_if<input::Believe>(&any)) return is_a_literal(it->literal);
  if (const auto* it = std::get_if<input::Disbelieve>(&any)) return is_a_literal(it->pattern);
  if (const auto* it = std::get_if<input::Achieve>(&any)) return is_a_literal(it->goal);
  if (const auto* it = std::get_if<input::Request>(&any)) return is_a_literal(it->goal);
  if (const auto* it = std::get_if<input::Result>(&any))
    return it->result.yields && it->result.yields.is_list();
  return true;
}

bool is_sound(const PerceptChange& change) {
  return change.kind <= PerceptChange::Kind::ClearAll && (!change.agent || is_name(change.agent)) &&
         (change.kind >= PerceptChange::Kind::Clear || is_a_literal(change.literal));
}

Time later(Time now, Time elapsed) {
  if (elapsed < 0 || elapsed >= never - now) throw Damage("its clock leaves time");
  return now + elapsed;
}

}  // namespace

Player::Player(AgentSystem& system, Outside outside)
    : system_(system), outside_(std::make_shared<Outside>(std::move(outside))) {
  system.loader().exchange_files(outside_);
  system.review = [answers = outside_](const Program& program, Problems& problems) {
    answers->review(program, problems);
  };
}

Player::Player(AgentSystem& system, const Setup& setup, std::shared_ptr<const StoredRows> rows)
    : Player(system, Outside()) {
  if (setup.clock.start < 0 || setup.clock.now < 0) throw Damage("its clock leaves time");
  system.clock = setup.clock;
  system.limits = setup.limits;
  if (!setup.has_store) return;
  // Nothing is committed, so every agent is read once, as it was at the start.
  image_ = std::make_unique<durable::WorldImage>(
      system,
      [kept = std::move(rows)](const durable::Table& table, const durable::Values& prefix) {
        return kept->read(table, prefix);
      },
      [](const std::string& damage) { throw Damage(damage); }, std::vector<durable::Table>());
}

Player::~Player() {
  if (image_) system_.keeper = nullptr;
}

std::unique_ptr<AgentSystem> Player::make_system(const Setup& setup) {
  auto system = std::make_unique<AgentSystem>(standard_builtins(),
                                              Loader({}, {.named = setup.paths}), setup.seed);
  system->planner = &planning::planner();
  return system;
}

void Player::play(const Event& event) {
  std::visit([this](const auto& each) { this->take(each); }, event);
}

void Player::take(const Load& event) {
  Problems problems;
  const Sources sources =
      read_sources({event.files.begin(), event.files.end()}, system_.loader().files(), problems);
  load(event, sources, std::move(problems));
}

void Player::load(const Load& event, const Sources& sources, Problems problems) {
  add_sources(system_, sources, problems);
  if (has_errors(problems)) throw Error(to_diagnostics(problems));
  system_.has_environment = event.has_environment;
  if (system_.witness != nullptr) system_.witness->note_load(event.files);
  system_.outbox.effects.insert(system_.outbox.effects.begin(), problems.begin(), problems.end());
}

void Player::take(const Recovery& recovery) {
  if (!image_) throw Damage("it has no store to recover from");
  system_.asks_again = recovery.asks_again;
  image_->recover(recovery.is_imported);
  image_->stop_writing();
}

void Player::take(const Wake& wake) {
  if (!system_.wake(wake.agent)) throw Departure("a stored agent is missing");
}

void Player::take(const Tick& tick) { system_.set_time(later(system_.clock.now, tick.elapsed)); }

void Player::take(const Given& given) {
  if (!is_name(given.agent) || !is_sound(given.input)) throw Damage("an input is ill-formed");
  try {
    if (system_.give(given.agent, given.input)) return;
  } catch (const StepError&) {
    return;  // It was refused the first time too, perhaps half way.
  }
  throw Departure(fmt::format("there is no agent {} to take an input", given.agent.name()));
}

void Player::take(const Perceived& perceived) {
  for (const PerceptChange& change : perceived.changes)
    if (!is_sound(change)) throw Damage("a percept is ill-formed");
  system_.perceive(perceived.changes);
}

void Player::play(const Batch& batch, const std::function<bool()>& after_round) {
  FixedChooser usual;
  RecordedChooser recorded(batch.choices);
  const bool is_move = !batch.choices.answers.empty();
  Chooser& chooser =
      batch.choices.slices.empty() && !is_move ? static_cast<Chooser&>(usual) : recorded;
  const Time until = batch.limit == never ? never : later(system_.clock.now, batch.limit);
  const std::uint64_t steps_before = system_.steps_taken();
  const std::size_t effects_before = system_.outbox.effects.size();

  for (std::uint64_t left = is_move ? 1 : batch.rounds; left > 0;) {
    const std::uint64_t done = system_.run_rounds(std::numeric_limits<std::int64_t>::max(), until,
                                                  chooser, nullptr, after_round ? 1 : left);
    if (done == 0) throw Departure("the agents have nothing to do where they had");
    if (after_round && !after_round()) return;
    left -= done;
  }
  const std::uint64_t steps = system_.steps_taken() - steps_before;
  if (steps != batch.steps)
    throw Departure(fmt::format("the agents take {} steps where they took {}", steps, batch.steps));
  // A watcher takes the effects as they come.
  if (batch.effects != 0 && system_.watcher == nullptr &&
      batch.effects != digest_of(std::span(system_.outbox.effects).subspan(effects_before)))
    throw Departure("the agents print or ask for something else than they did");
}

void Player::take(const Crossing& crossing) {
  if (!cluster_) cluster_ = std::make_unique<cluster::Reenactment>(system_);
  cluster_->play(crossing.entry);
}

void Player::take(const Gap& gap) {
  throw Departure(printable(gap.what) + ", which cannot be repeated");
}

void Player::take(const Setup& /*setup*/) { throw Damage("it begins twice"); }

void Player::take(const StoredRow& /*row*/) { throw Damage("a stored row is out of place"); }

}  // namespace tenet::replay
