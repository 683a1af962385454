// Has the VM make the moves whose outcomes are not known yet.
#include <fmt/format.h>

#include "verify/model.hpp"

namespace tenet::verify {
namespace {

using Use = Fate::Use;

constexpr std::size_t max_stages = 4096;
// On the way to a state, so that its neighbours need not come as far.
constexpr std::size_t moves_between_stages = 12;
constexpr std::size_t stages_between_checks = 64;
constexpr std::size_t runs_between_polls = 16;
constexpr std::size_t max_outcomes = 100'000;

// Counts through every list of answers. False after the last.
bool next_answers(std::vector<std::uint32_t>& answers, std::span<const std::uint32_t> choices) {
  answers.resize(choices.size());
  while (!answers.empty() && ++answers.back() == choices[answers.size() - 1]) answers.pop_back();
  return !answers.empty();
}

}  // namespace

const Stage& Model::current_stage() {
  if (before_running && runs_++ % runs_between_polls == 0) before_running();
  std::vector<Id> way;
  Id known = current_;
  for (; !stages_.contains(known); known = arrivals_[known].state) way.push_back(known);
  if (way.empty()) return *stages_.at(known);

  auto stage = std::make_unique<Stage>(*stages_.at(known));
  const auto keep = [this](Id state, std::unique_ptr<Stage> kept) -> const Stage& {
    if (staged_.size() == max_stages) {
      stages_.erase(staged_.front());
      staged_.pop_front();
    }
    staged_.push_back(state);
    return *stages_.emplace(state, std::move(kept)).first->second;
  };
  for (std::size_t left = way.size(); left-- > 0;) {
    stage->make(outcomes_[arrivals_[way[left]].move].move);
    if (left % moves_between_stages != 1) continue;
    stage->put_agents_away();
    keep(way[left], std::make_unique<Stage>(*stage));
  }
  // It has come by real moves to where looked-up ones led. If it differs, a likeness hides too
  // much.
  if ((stages_made_ < stages_between_checks || stages_made_ % stages_between_checks == 0) &&
      numbers_of(*stage) != numbers_)
    throw Cut("two states that were taken for one behave differently, which is a fault in Tenet");
  ++stages_made_;
  stage->put_agents_away();
  return keep(current_, std::move(stage));
}

bool Model::run(Move move, const Debts& paid, Seats& touched) {
  const std::size_t first = outcomes_.size();
  bool has_shared = false;
  for (bool has_more = true; has_more;) {
    if (outcomes_.size() - first == max_outcomes)
      throw Cut(fmt::format("one step can go more than {} ways", max_outcomes));
    std::optional<Stage> stage(current_stage());
    move.id = static_cast<Id>(outcomes_.size());
    move.pause.reset();
    Stage::Notes notes;
    move.pause = make_in_view(*stage, move, notes);
    if (notes.has_gap && move.pause != Fate::Question::PauseAtEvent)
      move.pause = Fate::Question::PauseAtResult;
    has_shared |= notes.has_shared;
    if (move.pause) notes = stage.emplace(current_stage()).make(move);
    if (production_.used.has(Use::Eternity))
      throw Cut(fmt::format("a step of {} does not end", stage->name_at(move.seat).name()));
    Outcome& outcome = outcomes_.emplace_back(outcome_of(*stage, move, notes));
    outcome.paid = paid;
    if (notes.has_rung && move.kind == Move::Kind::Close)
      outcome.paid.of[Debts::World] |= Debts::ring;
    if (notes.has_rung && move.kind != Move::Kind::Close)
      outcome.paid.of[Debts::Timer] = only(move.seat);
    has_shared |= outcome.commons != no_id;
    touched |= notes.touched;
    has_more = next_answers(move.answers, notes.choices);
  }
  require_detail();
  return has_shared;
}

std::optional<Fate::Question> Model::make_in_view(Stage& stage, const Move& move,
                                                  Stage::Notes& notes) {
  const auto is_for_mover = [&](const Probe& probe) {
    return probe.is_for(stage.name_at(move.seat));
  };
  if (move.kind != Move::Kind::Step || std::ranges::none_of(production_.probes, is_for_mover)) {
    notes = stage.make(move);
    return std::nullopt;
  }
  bool has_shared = false;
  const Id at_start = sighting_of(move.seat, has_shared);
  std::optional<Fate::Question> first_change;
  Id changed = no_id;
  bool changes_again = false;
  const auto look = [&](Fate::Question where) {
    const Id now = sight(stage, move.seat, has_shared);
    if (!first_change && now != at_start) {
      first_change = where;
      changed = now;
    }
    changes_again |= first_change && now != changed;
  };
  notes = stage.make(move, look);
  if (first_change) look(*first_change);
  notes.has_shared |= has_shared;
  return changes_again ? first_change : std::nullopt;
}

Model::Outcome Model::outcome_of(Stage& stage, const Move& move, const Stage::Notes& notes) {
  Outcome outcome{.move = move, .commons = intern_commons(stage), .ended = notes.ended};
  if (outcome.commons == numbers_[0]) outcome.commons = no_id;
  for (Seat seat = 0; seat < stage.seats(); ++seat)
    if ((notes.touched & only(seat)) != 0)
      outcome.agents.emplace_back(seat, intern_agent(stage, seat));
  for (const Outbox::Delivery& each : stage.mail().last(notes.sent))
    outcome.mail.emplace_back(each.receiver,
                              message_texts_.add(stage.likeness_of(each.message)).id);
  return outcome;
}

Id Model::intern_agent(Stage& stage, Seat seat) {
  if (!stage.name_at(seat)) return 0;
  const auto [id, is_new] = agent_texts_.add(stage.likeness_of(seat, lexicon_));
  if (is_new) agents_.push_back(stage.status_of(seat));
  lexicon_.unused_rows.clear();
  return id;
}

Id Model::intern_commons(const Stage& stage) {
  if (stage.seats() > max_seats) throw Cut(fmt::format("there are over {} agents", max_seats));
  auto [text, roster] = stage.likeness();
  const Id roster_id = roster_texts_.add(std::move(roster)).id;
  const auto [id, is_new] = commons_texts_.add(std::to_string(roster_id) + text);
  if (is_new) commons_.push_back({stage.status(), roster_id});
  return id;
}

std::vector<Id> Model::numbers_of(Stage& stage) {
  std::vector<Id> numbers{intern_commons(stage)};
  for (Seat seat = 0; seat < stage.seats(); ++seat)
    numbers.insert(numbers.end(), {intern_agent(stage, seat), 0});
  std::size_t left = stage.mail().size();
  for (const Outbox::Delivery& each : stage.mail()) {
    Id& queue = numbers[queue_at(each.receiver)];
    queue = queues_.push(queue, message_texts_.add(stage.likeness_of(each.message)).id,
                         left-- <= stage.held_mail());
  }
  require_detail();
  return numbers;
}

std::string Model::text_of(std::span<const Term> facts) {
  std::string text;
  for (const Term& fact : facts) text += durable::notation_of(fact) + ".";
  return text;
}

Id Model::sight(const Stage& stage, Seat seat, bool& has_shared) {
  std::vector<Term> facts = stage.observe(seat, has_shared);
  const auto [id, is_new] = sighting_texts_.add(text_of(facts));
  if (is_new) sightings_.push_back(std::move(facts));
  return id;
}

void Model::require_detail() const {
  Uses needed = production_.shown;
  for (const Use use : {Use::Clock, Use::Age, Use::Id, Use::Reason, Use::Listing})
    if (production_.used.has(use)) needed.add(use);
  const bool shows_more = needed.bits != std::exchange(production_.shown, needed).bits;
  if (std::exchange(production_.has_new_probes, false) || shows_more) throw NeedsMoreDetail();
}

}  // namespace tenet::verify
