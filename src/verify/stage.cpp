#include "verify/stage.hpp"

#include <fmt/format.h>

#include "builtins/builtins.hpp"
#include "durable/edition.hpp"
#include "foresight/planning/planner.hpp"
#include "mind/copying.hpp"
#include "society/vocabulary.hpp"
#include "term/collection.hpp"
#include "verify/likeness.hpp"
#include "world/desk.hpp"

namespace tenet::verify {
namespace {

using Use = Fate::Use;

// That of the virtual clock: midnight on 1 January 2000.
constexpr Time first_moment = 946'684'800'000'000;
// A message that asks nothing has the id before this.
constexpr std::uint64_t first_ticket = 2;

bool mentions(const Term& term, const Term& functor) {
  Stack<const Term*> pending;
  for (pending.push(&term); !pending.empty();) {
    const Term& next = *pending.pop();
    if (next.has(functor)) return true;
    for (std::size_t i = 0; next.has_parts() && i < next.parts().size(); ++i)
      pending.push(&next.parts()[i]);
  }
  return false;
}

bool reads_approvals(const Agent& agent) {
  const Term approval = intern({.name = "approval", .arity = 2});
  if (agent.beliefs.find(approval) == nullptr) return false;
  const auto reads = [&](const auto& code) { return mentions(code->source.term, approval); };
  for (const auto& [functor, table] : agent.beliefs.tables())
    if (std::ranges::any_of(table->rules(), reads)) return true;
  return std::ranges::any_of(agent.plans->all(), reads);
}

}  // namespace

bool is_timing(const Intention& intention) {
  const Wait& wait = intention.wait;
  if (wait.kind == Wait::Kind::Answer || !wait.result || !wait.result.is_variable()) return false;
  const Frame& frame = intention.top();
  const Term& step = frame.plan->steps[frame.step->operand].formula;
  const std::vector<std::string>& names = frame.plan->source.variables;
  const bool is_plain = step.is_structure() && step.arity() == 3 && step[2].is_variable() &&
                        step[2].index() < names.size();
  return !is_plain || !names[step[2].index()].starts_with('_');
}

// Gives a move's answers, and notes what it was asked.
class Stage::Script final : public Chooser, private Fate {
 public:
  Script(const Move& move, const Glimpse& glimpse, Production& production, Notes& notes)
      : move_(move), glimpse_(glimpse), production_(production), notes_(notes) {}

  void order(std::span<AgentId> /*agents*/) override {}
  std::int64_t slice() override { return 1; }
  Fate* fate() override { return this; }

 private:
  std::uint32_t choose(Question question, std::uint32_t answers) override {
    if (question == Question::Mover)
      return move_.kind == Move::Kind::Close ? answers - 1 : move_.seat;
    if (question == Question::Arrivals) return move_.kind == Move::Kind::Step ? move_.number : 0;
    if (question >= Question::PauseAtEvent) {
      notes_.has_gap |= question == Question::PauseAtResult && has_taken_event_;
      if (glimpse_) glimpse_(question);
      return question == move_.pause ? 1 : 0;
    }
    const std::size_t position = notes_.choices.size();
    notes_.choices.push_back(answers);
    const std::uint32_t answer = position < move_.answers.size() ? move_.answers[position] : 0;
    notes_.has_rung |= question == Question::Timer && answer + 1 < answers;
    if (question == Question::Fraction)
      production_.doubts.insert(fmt::format(
          "the program draws a random fraction, and only {} of its values were tried", answers));
    return std::min(answer, answers - 1);
  }
  void note(Use use) override {
    notes_.has_shared |= use == Use::SharedBelief;
    has_taken_event_ |= use == Use::Event;
    production_.used.add(use);
  }

  const Move& move_;
  const Glimpse& glimpse_;
  Production& production_;
  Notes& notes_;
  bool has_taken_event_ = false;
};

Stage::Stage(Production& production, Loader loader, bool for_search)
    : production_(production),
      system_(standard_builtins(), std::move(loader), 0),
      is_for_search_(for_search) {
  system_.clock = {.now = first_moment, .start = first_moment};
  system_.has_environment = true;
  system_.planner = &planning::planner();
  if (for_search) system_.keeper = this;
}

Stage::Stage(const Stage& other)
    : Keeper(other),
      production_(other.production_),
      system_(other.system_),
      parts_(other.parts_),
      requests_(other.requests_),
      held_(other.held_),
      is_for_search_(other.is_for_search_) {
  system_.separate();
  system_.witness = nullptr;
  if (is_for_search_) system_.keeper = this;
}

void Stage::load(const Sources& sources, Problems& problems) {
  add_sources(system_, sources, problems);
  if (has_errors(problems)) return;
  if (system_.witness != nullptr) system_.witness->note_load(sources.files);
  parts_.resize(seats());
  if (std::exchange(system_.outbox.drew_random, false))
    production_.doubts.insert("an initial belief or goal draws a random number");
  make({Move::Kind::Close});  // From its first move on, a world takes inputs as moves too.
}

void Stage::take_design(const Design& design, Agent& prototype, Problems& /*problems*/) {
  prototype.journal = Box<Journal>::make();
  prototype.journal->edition = std::make_shared<durable::Edition>(design, prototype);
  start_counters_apart(prototype, production_.shown);
}

void Stage::fetch(AgentId id) {
  Box<Agent> agent = *std::exchange(parts_[id].agent, nullptr);
  separate_collections(*agent);
  system_.put_back(id, std::move(agent));
}

void Stage::put_agents_away() {
  for (Seat seat = 0; seat < seats(); ++seat)
    if (Box<Agent>& agent = system_.seats_[seat].agent)
      parts_[seat].agent = std::make_shared<Box<Agent>>(std::move(agent));
}

Stage::Notes Stage::make(const Move& move, const Glimpse& glimpse) {
  Notes notes;
  Script script(move, glimpse, production_, notes);
  std::size_t earlier = mail().size();
  if (move.kind == Move::Kind::Step || move.kind == Move::Kind::Input) {
    earlier -= move.kind == Move::Kind::Step ? move.number : 0;
    take_step(move, script, notes);
  } else if (move.kind == Move::Kind::Close) {
    earlier = close_round(script, notes);
  } else if (move.kind == Move::Kind::Advance) {
    system_.set_time(system_.clock.now + move.delay);
  }
  notes.sent = mail().size() - earlier;
  held_ = status().is_open ? held_ + notes.sent : 0;
  take_effects(notes);
  if (!is_for_search_) return notes;

  issue_tickets(notes.sent);
  for (Seat seat = 0; seat < std::min(seats(), max_seats); ++seat)
    if (system_.seats_[seat].agent) notes.touched |= only(seat);
  return notes;
}

void Stage::take_step(const Move& move, Script& script, Notes& notes) {
  Part& part = parts_[move.seat];
  if (move.kind == Move::Kind::Input) {
    Offer offer = std::move(offers(move.seat, notes.has_shared).at(move.number));
    if (const auto* answer = std::get_if<input::Result>(&offer.input))
      std::erase_if(part.calls,
                    [&](const ActionRequest& call) { return call.id == answer->result.id; });
    system_.give(name_at(move.seat), std::move(offer.input));
  } else if (is_for_search_) {
    redeem_tickets(move.seat, move.number);
  }
  Agent& agent = system_.present(move.seat);
  const std::uint64_t generator = agent.random.state();
  const std::size_t requests = system_.outbox.requests.size();
  system_.run_rounds(1, never, script, nullptr);

  if (agent.random.state() != generator) production_.used.add(Use::Generator);
  const bool has_own_mail = !agent.mailbox.empty() &&
                            agent.mailbox[agent.mailbox.size() - 1].from.identical(words.from_self);
  notes.has_gap &= has_own_mail || declares_changes(agent);
  part.has_asked = system_.outbox.requests.size() > requests;
  if (part.has_asked) requests_.push_back(move.id);
  part.lags = false;
  part.shared_scans.clear();
  for (const Box<Intention>& intention : agent.intentions)
    for (std::size_t i = 0; intention && i < intention->choices.size(); ++i)
      if (const Choice& choice = intention->choices[i]; choice.kind == Choice::Kind::Beliefs &&
                                                        system_.shared.has(choice.state) &&
                                                        agent.beliefs.find(choice.state) == nullptr)
        part.shared_scans.emplace_back(choice.state, choice.cursor);
  // No program sees which slot an intention has, so it may as well be the first that is free.
  if (is_for_search_) std::ranges::sort(agent.free_handles, std::greater());
}

// Returns how many of the messages that were on their way still are.
std::size_t Stage::close_round(Script& script, Notes& notes) {
  std::vector<Seat> receivers;
  for (const Outbox::Delivery& each : mail()) receivers.push_back(each.receiver);
  std::vector<Term> names(seats());
  for (Seat seat = 0; seat < seats(); ++seat) names[seat] = name_at(seat);

  system_.run_rounds(1, never, script, nullptr);
  parts_.resize(seats());
  requests_.clear();
  for (Seat seat = 0; seat < names.size(); ++seat) {
    parts_[seat].has_asked = false;
    // In a real round, every agent that has work takes a step.
    parts_[seat].lags = system_.seats_[seat].has_delayed_inputs;
    if (!names[seat] || names[seat].identical(name_at(seat))) continue;
    notes.ended |= only(seat);
    parts_[seat] = {};
    std::erase(receivers, seat);
  }
  return receivers.size();
}

void Stage::take_effects(Notes& notes) {
  notes.effects = std::exchange(system_.outbox.effects, {});
  for (const Effect& effect : notes.effects) {
    if (const auto* request = std::get_if<ActionRequest>(&effect)) {
      if (const Seat seat = system_.id_of(request->agent); seat != no_agent)
        parts_[seat].calls.push_back(*request);
    } else if (const auto* cancelled = std::get_if<ActionCancelled>(&effect)) {
      if (const Seat seat = system_.id_of(cancelled->agent); seat != no_agent)
        std::erase_if(parts_[seat].calls,
                      [&](const ActionRequest& call) { return call.id == cancelled->id; });
    } else if (std::holds_alternative<FileToWrite>(effect)) {
      production_.doubts.insert("the program writes a file, which it might read again");
    }
  }
}

void Stage::issue_tickets(std::size_t sent) {
  if (production_.shown.has(Use::Id)) return;
  for (Outbox::Delivery& each : system_.outbox.mail.top(sent)) {
    Message& message = each.message;
    if (message.id == 0) continue;
    if (message.id % 2 == 0 && !message.performative.identical(society::vocabulary().operate)) {
      message.id = 2 * (first_ticket - 1);
      continue;
    }
    std::vector<std::uint64_t>& questions = parts_[each.sender].questions;
    const auto place =
        static_cast<std::size_t>(std::ranges::find(questions, 0) - questions.begin());
    if (place == questions.size()) questions.emplace_back();
    questions[place] = std::exchange(message.id, 2 * (first_ticket + place) + message.id % 2);
  }
}

void Stage::redeem_tickets(Seat seat, std::uint32_t arrivals) {
  std::vector<std::uint64_t>& questions = parts_[seat].questions;
  for (Outbox::Delivery& each : system_.outbox.mail) {
    if (each.receiver != seat) continue;
    if (arrivals-- == 0) break;
    Message& message = each.message;
    // Other stages have the same message.
    if ((message.content.flags() & Term::Mutable) != 0)
      message.content = CollectionCopier()(message.content);
    if (message.reply_to < 2 * first_ticket || production_.shown.has(Use::Id)) continue;
    const std::uint64_t place = message.reply_to / 2 - first_ticket;
    if (place < questions.size() && questions[place] != 0) {
      message.reply_to = std::exchange(questions[place], 0);
    } else {
      production_.used.add(Use::Id);
    }
  }
  while (!questions.empty() && questions.back() == 0) questions.pop_back();
}

Stage::AgentStatus Stage::status_of(Seat seat) {
  Agent& agent = system_.present(seat);
  const PlanLibrary& plans = *agent.plans;
  if (plans.has_own_mail_plans || plans.has_meta_plans || agent.filters_options ||
      reads_approvals(agent))
    production_.used.add(Use::Id);
  if (plans.is_artifact()) production_.used.add(Use::Listing);
  const AgentOptions& options = agent.options;
  if ((options.sense_cycles | options.deliberate_cycles | options.act_cycles) != 1 &&
      std::ranges::any_of(production_.probes,
                          [&](const Probe& each) { return each.is_for(agent.name); }))
    production_.doubts.insert(
        fmt::format("{} takes several steps in a cycle, and the property cannot see between them",
                    agent.name.name()));
  const bool has_changes = declares_changes(agent);
  production_.declares_changes |= has_changes;

  const auto awaits_approval = [](const auto& entry) { return !entry.second.is_sent; };
  const bool awaits_answer =
      !parts_[seat].calls.empty() ||
      (agent.deliberation && std::ranges::any_of(agent.deliberation->flights, awaits_approval));
  std::uint32_t timers = 0;
  for (const auto& [key, timer] : std::as_const(agent.extra().timers))
    timers += timer.kind == Timer::Kind::Expiry ? 2 : 1;
  const bool is_mid_stage =
      agent.preempted != no_handle ||
      (agent.extras->pause && agent.extras->pause != Fate::Question::PauseAtResult);
  Desk desk(system_, &agent, seat);
  return {.next_timer = agent.next_timer == never ? never : agent.next_timer - system_.clock.now,
          .name = agent.name,
          .timers = timers,
          .is_timing = std::ranges::any_of(
              agent.intentions, [](const auto& each) { return each && is_timing(*each); }),
          .has_work = Mind(agent, desk).has_work(),
          .is_waiting = !plans.is_artifact() && agent.intentions.size() > agent.free_handles.size(),
          .takes_input = (awaits_answer || has_changes) && !is_mid_stage,
          .awaits_answer = awaits_answer,
          .has_read_mail =
              agent.mailbox.empty() && agent.options.sense_cycles == 1 && agent.has_plain_cycle()};
}

Stage::WorldStatus Stage::status() const {
  const SharedBeliefs& shared = system_.shared;
  const Time due = system_.own_timer();
  const std::size_t timers = system_.deaths_.size() + (system_.stop_time_ != never ? 1 : 0) +
                             (system_.shared_due_ != never ? 2 : 0);
  WorldStatus status{
      .next_timer = due == never ? never : std::max<Time>(due - system_.clock.now, 0),
      .timers = static_cast<std::uint32_t>(timers),
      .is_open = shared.has_news() || !system_.outbox.requests.empty(),
      .has_stopped = system_.stopped};
  const auto finish = [&](const Term& name) {
    if (const Seat seat = system_.id_of(name); seat < max_seats) status.finished |= only(seat);
  };
  for (const auto& [change, at_end] : std::span(shared.writes_).first(shared.taken_back_))
    finish(change.writer);
  for (const SharedBeliefs::Swap& swap : shared.swaps_) finish(swap.agent);
  for (Seat seat = 0; seat < std::min(seats(), max_seats); ++seat) {
    if (parts_[seat].has_asked) status.finished |= only(seat);
    if (parts_[seat].lags) status.lagging |= only(seat);
  }
  return status;
}

}  // namespace tenet::verify
