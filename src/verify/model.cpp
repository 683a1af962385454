// Which moves a state has, and where they lead. model_running.cpp finds out what they do.
#include "verify/model.hpp"

#include <fmt/format.h>

namespace tenet::verify {
namespace {

constexpr std::uint32_t max_queue = 250;
constexpr Id resting = 0;

constexpr std::size_t agent_at(Seat seat) { return 1 + 2 * std::size_t{seat}; }
constexpr std::size_t queue_at(Seat seat) { return 2 + 2 * std::size_t{seat}; }
Seat seats_in(std::span<const Id> numbers) { return static_cast<Seat>(numbers.size() / 2); }

Debts debt(Debts::Kind kind, Seats who) {
  Debts debts;
  debts.of[kind] = who;
  return debts;
}

}  // namespace

Model::Model(Production& production, std::unique_ptr<Stage> start, std::span<const Probe> probes,
             bool is_slow)
    : production_(production),
      probes_(probes),
      is_slow_(is_slow),
      no_rows_([](const auto& /*table*/, const auto& /*key*/) {
        return std::vector<durable::Values>();
      }),
      codebook_(*start->system().compiler, no_rows_, unused_rows_),
      agents_(1),
      arrivals_{{no_id, resting}},
      outcomes_(1) {
  agent_texts_.add("");
  states_.add(numbers_of(*start));
  start->put_agents_away();
  stages_.emplace(0, std::move(start));
}

std::span<const Id> Model::load(Id state) {
  if (std::exchange(current_, state) != state)
    numbers_.assign(states_[state].begin(), states_[state].end());
  return numbers_;
}

Debts Model::owed_in(Id state) const {
  const std::span<const Id> numbers = states_[state];
  const Stage::WorldStatus& world = commons_[numbers[0]].status;
  Debts owed;
  if (world.has_stopped) return owed;
  Time next_timer = world.next_timer;
  for (Seat seat = 0; seat < seats_in(numbers); ++seat) {
    const Stage::AgentStatus& agent = agents_[numbers[agent_at(seat)]];
    if (agent.has_work) owed.of[Debts::Step] |= only(seat);
    if (numbers[queue_at(seat)] != 0) owed.of[Debts::Mail] |= only(seat);
    if (agent.next_timer <= 0) owed.of[Debts::Timer] |= only(seat);
    if (agent.awaits_answer) owed.of[Debts::Answer] |= only(seat);
    next_timer = std::min(next_timer, agent.next_timer);
  }
  owed.of[Debts::World] =
      (world.is_open ? Debts::close : 0) | (next_timer != never ? Debts::advance : 0);
  return owed;
}

Model::Shape Model::expand(Id state, std::vector<Edge>& edges) {
  load(state);
  const Stage::WorldStatus world = commons_[numbers_[0]].status;
  const std::size_t before = edges.size();
  bool is_busy = world.is_open;
  bool is_waiting = false;
  bool awaits_answer = false;
  Time next_timer = world.next_timer;
  Time next_own_timer = never;
  for (Seat seat = 0; seat < seats_in(numbers_) && !world.has_stopped; ++seat) {
    const Stage::AgentStatus agent = agents_[numbers_[agent_at(seat)]];
    is_waiting |= agent.is_waiting;
    awaits_answer |= agent.awaits_answer;
    next_own_timer = std::min(next_own_timer, agent.next_timer);
    if ((world.finished & only(seat)) != 0) continue;
    is_busy |= add_steps(seat, edges);
    // The outside has its turn between rounds.
    if (!agent.takes_input || world.is_open) continue;
    const Outcomes inputs = outcomes_of({Move::Kind::Input, seat}, no_id);
    for (Id id = inputs.first; id < inputs.end; ++id)
      follow(id, seat, numbers_[queue_at(seat)], edges);
  }
  if (world.is_open && world.lagging == 0 && !world.has_stopped) {
    const Outcomes closings = outcomes_of_closing();
    for (Id id = closings.first; id < closings.end; ++id)
      follow(id, 0, numbers_[queue_at(0)], edges);
  }
  next_timer = world.has_stopped ? never : std::min(next_timer, next_own_timer);
  const bool may_advance = !world.is_open && next_own_timer > 0 && (is_slow_ || !is_busy);
  if (next_timer != never && may_advance) add_advance(next_timer, edges);

  const bool is_final = edges.size() == before;
  if (world.has_stopped || (!is_busy && !awaits_answer && next_timer == never))
    edges.push_back({state, resting});
  return {is_final, is_final && is_waiting, next_timer != never && !may_advance};
}

// False if it can take none. A message that a step would leave unread may as well arrive later.
bool Model::add_steps(Seat seat, std::vector<Edge>& edges) {
  const Id queue = numbers_[queue_at(seat)];
  const bool has_work = agents_[numbers_[agent_at(seat)]].has_work;
  const std::uint32_t free = queues_.free(queue);
  for (std::uint32_t count = has_work ? 0 : 1; count <= free; ++count) {
    const auto [front, rest] = queues_.split(queue, count);
    const Outcomes steps = outcomes_of({Move::Kind::Step, seat, count}, front);
    bool is_enough = count > 0;
    for (Id id = steps.first; id < steps.end; ++id) {
      follow(id, seat, rest, edges);
      is_enough = is_enough && agents_[outcomes_[id].agents.front().second].has_read_mail;
    }
    if (is_enough) break;
  }
  return has_work || free > 0;
}

Model::Outcomes Model::outcomes_of(Move move, Id mail) {
  const Id agent = numbers_[agent_at(move.seat)];
  const Commons commons = commons_[numbers_[0]];
  const Cause alone{agent, mail, commons.roster * 2};
  const Cause in_company{agent, mail, numbers_[0] * 2 + 1};
  const bool lags = (commons.status.lagging & only(move.seat)) != 0;
  if (const auto known = by_cause_.find(alone); known != by_cause_.end() && !lags)
    return known->second;
  if (const auto known = by_cause_.find(in_company); known != by_cause_.end()) return known->second;

  Outcomes found{static_cast<Id>(outcomes_.size())};
  Seats touched = 0;
  bool has_shared = lags;
  if (move.kind == Move::Kind::Step) {
    Debts paid = debt(Debts::Step, only(move.seat));
    if (move.number > 0) paid.of[Debts::Mail] = only(move.seat);
    has_shared |= run(move, paid, touched);
  } else {
    for (const Offer& offer : current_stage().offers(move.seat, has_shared)) {
      has_shared |= run(move, debt(Debts::Answer, offer.is_owed ? only(move.seat) : 0), touched);
      ++move.number;
    }
    require_detail();
  }
  if ((touched & ~only(move.seat)) != 0) throw std::logic_error("a step has touched another agent");
  found.end = static_cast<Id>(outcomes_.size());
  return by_cause_[has_shared ? in_company : alone] = found;
}

Model::Outcomes Model::outcomes_of_closing() {
  const auto closing_for = [this](Seats audience) {
    next_.assign(1, numbers_[0]);
    for (Seat seat = 0; seat < seats_in(numbers_); ++seat)
      next_.push_back((audience & only(seat)) != 0 ? numbers_[agent_at(seat)] : no_id);
    const auto [id, is_new] = closings_.add(next_);
    if (is_new) by_closing_.emplace_back();
    return id;
  };
  Seats& audience = audiences_[numbers_[0]];
  if (const Outcomes known = by_closing_[closing_for(audience)]; known.end != 0) return known;
  const auto first = static_cast<Id>(outcomes_.size());
  run({Move::Kind::Close}, debt(Debts::World, Debts::close), audience);
  const Id closing = closing_for(audience);
  return by_closing_[closing] = {first, static_cast<Id>(outcomes_.size())};
}

void Model::add_advance(Time delay, std::vector<Edge>& edges) {
  const auto [entry, is_new] = advances_.try_emplace(delay, static_cast<Id>(outcomes_.size()));
  const Id advance = entry->second;
  if (is_new)
    outcomes_.push_back(
        {{.kind = Move::Kind::Advance, .delay = delay}, debt(Debts::World, Debts::advance)});
  // Unless the world's own timer rings, each part only grows older.
  const bool only_ages = commons_[numbers_[0]].status.next_timer > delay;
  const auto memo_for = [this](std::size_t place) -> auto& {
    return place == 0 ? aged_commons_ : aged_agents_;
  };
  next_ = numbers_;
  bool is_known = only_ages;
  for (std::size_t place = 0; place < next_.size() && is_known; place += place == 0 ? 1 : 2) {
    const auto aged = memo_for(place).find(pair_of(advance, numbers_[place]));
    is_known = aged != memo_for(place).end();
    if (is_known) next_[place] = aged->second;
  }
  if (!is_known) {
    Stage stage(current_stage());
    stage.make(outcomes_[advance].move);
    next_ = numbers_of(stage);
    for (std::size_t place = 0; place < next_.size() && only_ages; place += place == 0 ? 1 : 2)
      memo_for(place)[pair_of(advance, numbers_[place])] = next_[place];
  }
  arrive(advance, edges);
}

// `queue` is what is left on its way to the agent that moves.
void Model::follow(Id id, Seat seat, Id queue, std::vector<Edge>& edges) {
  const Outcome& outcome = outcomes_[id];
  next_ = numbers_;
  next_[queue_at(seat)] = queue;
  if (outcome.commons != no_id) next_[0] = outcome.commons;
  for (Seat each = 0; outcome.move.kind == Move::Kind::Close && each < seats_in(next_); ++each) {
    const bool has_ended = (outcome.ended & only(each)) != 0;
    next_[queue_at(each)] = has_ended ? 0 : queues_.release(next_[queue_at(each)]);
    if (has_ended) next_[agent_at(each)] = 0;
  }
  for (const auto& [whose, agent] : outcome.agents) {
    if (queue_at(whose) >= next_.size()) next_.resize(queue_at(whose) + 1);
    next_[agent_at(whose)] = agent;
  }
  for (const auto& [receiver, message] : outcome.mail) {
    Id& theirs = next_[queue_at(receiver)];
    theirs = queues_.push(theirs, message, commons_[next_[0]].status.is_open);
    if (queues_.size(theirs) > max_queue)
      throw Cut(fmt::format("over {} messages can be on their way to {}", max_queue,
                            current_stage().name_at(receiver).name()));
  }
  arrive(id, edges);
}

void Model::arrive(Id outcome, std::vector<Edge>& edges) {
  const auto [state, is_new] = states_.add(next_);
  if (is_new) arrivals_.push_back({current_, outcome});
  edges.push_back({state, outcome});
}

std::vector<Edge> Model::path_to(Id state) const {
  std::vector<Edge> path;
  for (; state != 0; state = arrivals_[state].state) path.push_back({state, arrivals_[state].move});
  std::ranges::reverse(path);
  return path;
}

void Model::observe(Id state, std::vector<Id>& sightings) {
  load(state);
  for (Seat seat = 0; seat < seats_in(numbers_) && !probes_.empty(); ++seat) {
    const Id agent = numbers_[agent_at(seat)];
    if (agent == 0) continue;
    own_sightings_.resize(agents_.size(), no_id);
    if (own_sightings_[agent] != no_id) {
      sightings.push_back(own_sightings_[agent]);
      continue;
    }
    const std::uint64_t both = pair_of(agent, numbers_[0]);
    if (const auto known = shared_sightings_.find(both); known != shared_sightings_.end()) {
      sightings.push_back(known->second);
      continue;
    }
    bool has_shared = false;
    sightings.push_back(sight(seat, has_shared));
    (has_shared ? shared_sightings_[both] : own_sightings_[agent]) = sightings.back();
  }
}

}  // namespace tenet::verify
