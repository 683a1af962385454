// Which moves a state has, and where they lead. model_running.cpp finds out what they do.
#include "verify/model.hpp"

#include <fmt/format.h>

#include <numeric>

namespace tenet::verify {
namespace {

constexpr std::uint32_t max_queue = 250;
constexpr Id resting = 0;

Seat seats_in(std::span<const Id> numbers) { return static_cast<Seat>(numbers.size() / 2); }

Debts debt(Debts::Kind kind, Seats who) {
  Debts debts;
  debts.of[kind] = who;
  return debts;
}

}  // namespace

Model::Model(Production& production, std::unique_ptr<Stage> start, Timing timing)
    : production_(production),
      timing_(timing),
      lexicon_(*start->system().compiler),
      agents_(1),
      arrivals_{{no_id, resting}},
      outcomes_(1) {
  agent_texts_.add("");
  states_.add(numbers_of(*start));
  start->put_agents_away();
  stages_.emplace(0, std::move(start));
}

std::map<std::string_view, Id> Model::local_states_by_name() const {
  std::map<std::string_view, Id> counts;
  for (const Stage::AgentStatus& agent : std::span(agents_).subspan(1)) ++counts[agent.name.name()];
  return counts;
}

// If all timers are multiples of a grain, and ties go either way, then whatever can happen in any
// order can happen in that order at multiples of the grain. With one timer, any grain will do.
std::optional<Time> Model::finer_grain() const {
  return has_rival_timers_ && common_delay_ < longest_gap_ ? std::optional(common_delay_)
                                                           : std::nullopt;
}

bool Model::measures_time() const {
  return times_untimed_moves_ || (has_untimed_moves_ && production_.used.has(Fate::Use::Age));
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
  owed.of[Debts::World] = (world.is_open ? Debts::close : 0) |
                          (world.next_timer == 0 ? Debts::ring : 0) |
                          (next_timer != never ? Debts::advance : 0);
  return owed;
}

Model::Shape Model::expand(Id state, std::vector<Edge>& edges) {
  load(state);
  const Stage::WorldStatus world = commons_[numbers_[0]].status;
  const std::size_t before = edges.size();
  const bool can_close = (world.is_open || world.next_timer == 0) && !world.has_stopped;
  bool is_busy = can_close;
  bool has_input = false;
  bool is_timing = false;
  std::uint32_t timers = world.timers;
  bool is_waiting = false;
  bool awaits_answer = false;
  Time next_timer = world.next_timer;
  for (Seat seat = 0; seat < seats_in(numbers_) && !world.has_stopped; ++seat) {
    const Stage::AgentStatus agent = agents_[numbers_[agent_at(seat)]];
    is_waiting |= agent.is_waiting;
    awaits_answer |= agent.awaits_answer;
    is_timing |= agent.is_timing;
    timers += agent.timers;
    next_timer = std::min(next_timer, agent.next_timer);
    if ((world.finished & only(seat)) != 0) continue;
    is_busy |= add_steps(seat, edges);
    // The outside has its turn between rounds.
    if (!agent.takes_input || world.is_open) continue;
    const Outcomes inputs = outcomes_of({Move::Kind::Input, seat}, no_id);
    has_input |= inputs.end > inputs.first;
    for (Id id = inputs.first; id < inputs.end; ++id)
      follow(id, seat, numbers_[queue_at(seat)], edges);
  }
  if (can_close && world.lagging == 0) {
    const Outcomes closings = outcomes_of_closing();
    for (Id id = closings.first; id < closings.end; ++id)
      follow(id, 0, numbers_[queue_at(0)], edges);
  }
  if (world.has_stopped) next_timer = never;
  const bool may_advance = !world.is_open && next_timer > 0 && (timing_.is_slow || !is_busy);
  // These could come at any moment before the next timer.
  const bool has_untimed_moves = may_advance && (has_input || is_busy);
  has_untimed_moves_ |= has_untimed_moves;
  times_untimed_moves_ |= has_untimed_moves && is_timing;
  has_rival_timers_ |= timers > 1;
  if (next_timer != never && may_advance) {
    const Time delay = has_untimed_moves ? std::min(next_timer, timing_.grain) : next_timer;
    if (has_untimed_moves) longest_gap_ = std::max(longest_gap_, delay);
    add_advance(delay, edges);
  }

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
  if (is_new) {
    outcomes_.push_back(
        {{.kind = Move::Kind::Advance, .delay = delay}, debt(Debts::World, Debts::advance)});
    common_delay_ = std::gcd(common_delay_, delay);
  }
  // Each part only grows older. Its timers ring in moves of their own.
  std::optional<Stage> later;
  const auto aged = [&](auto& memo, Id part, auto intern) {
    if (const auto known = memo.find(pair_of(advance, part)); known != memo.end())
      return known->second;
    if (!later) later.emplace(current_stage()).make(outcomes_[advance].move);
    return memo[pair_of(advance, part)] = intern();
  };
  next_ = numbers_;
  next_[0] = aged(aged_commons_, next_[0], [&] { return intern_commons(*later); });
  for (Seat seat = 0; seat < seats_in(next_); ++seat)
    next_[agent_at(seat)] =
        aged(aged_agents_, next_[agent_at(seat)], [&] { return intern_agent(*later, seat); });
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
  bool has_shared = false;
  for (Seat seat = 0; seat < seats_in(numbers_) && !production_.probes.empty(); ++seat)
    if (numbers_[agent_at(seat)] != 0) sightings.push_back(sighting_of(seat, has_shared));
}

Id Model::sighting_of(Seat seat, bool& has_shared) {
  const Cause alone{numbers_[agent_at(seat)], 0, commons_[numbers_[0]].roster * 2};
  const Cause in_company{alone.agent, 0, numbers_[0] * 2 + 1};
  auto known = sightings_by_cause_.find(alone);
  has_shared = known == sightings_by_cause_.end();
  if (has_shared) known = sightings_by_cause_.find(in_company);
  if (known != sightings_by_cause_.end()) return known->second;
  has_shared = false;
  const Id sighting = sight(current_stage(), seat, has_shared);
  require_detail();
  return sightings_by_cause_[has_shared ? in_company : alone] = sighting;
}

}  // namespace tenet::verify
