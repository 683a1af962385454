// Writing a world, and letting its idle agents leave memory.
#include "durable/world_image.hpp"

#include "world/desk.hpp"

namespace tenet::durable {
namespace {

// The real clock is stored only so that it never goes far back, and need not be in every commit.
constexpr Time real_clock_grain = 1'000'000;

void describe_record(Form& form, std::string_view name, Record& record) {
  constexpr std::array<std::string_view, 4> record_words{"fresh", "stale", "absent", "nothing"};
  form.record_if(true, name, [&] {
    form.choice("status", record.status, record_words);
    form.field("fact", record.fact);
    form.field("entry", record.entry);
  });
}

// An input from outside is not stored before the agent has taken it, and so not acknowledged.
void describe_news(Form& form, std::vector<AgentSystem::Delayed>& all) {
  std::vector<AgentSystem::Delayed> news;
  std::ranges::copy_if(all, std::back_inserter(news), [](const auto& each) {
    return !std::holds_alternative<AgentSystem::Input>(each);
  });
  form.records("news", news, [&](AgentSystem::Delayed& each) {
    auto* notice = std::get_if<AgentSystem::Notice>(&each);
    form.field_if(notice != nullptr, "shutting_down", [&] {
      form.value((notice != nullptr ? *notice : each.emplace<AgentSystem::Notice>()).delay_ms);
    });
    if (std::holds_alternative<AgentSystem::Notice>(each)) return;
    if (form.is_reading()) each = SharedBeliefs::Change();
    auto& change = std::get<SharedBeliefs::Change>(each);
    form.field("key", change.key);
    describe_record(form, "before", change.before);
    describe_record(form, "after", change.after);
  });
  if (form.is_reading()) all = std::move(news);
}

// An approval can wait in the store.
bool awaits_action(const Agent& agent) {
  const std::size_t waits = agent.extras ? agent.extras->action_waits : 0;
  if (!agent.deliberation) return waits > 0;
  const auto& flights = agent.deliberation->flights;
  return waits > flights.size() ||
         std::ranges::any_of(flights, [](const auto& entry) { return entry.second.is_sent; });
}

}  // namespace

WorldImage::Slot& WorldImage::slot_of(AgentId id) {
  if (id >= slots_.size()) slots_.resize(system_.seats_.size());
  return slots_[id];
}

void WorldImage::note_active(std::span<const AgentId> ids) {
  for (const AgentId id : ids) {
    if (!system_.seats_[id].name) continue;
    system_.present(id);
    if (!std::exchange(slot_of(id).is_active, true)) active_.push_back(id);
  }
}

void WorldImage::erase_rows(const Term& name) {
  const Schema& all = schema();
  for (const Table* table : {&all.agents, &all.beliefs, &all.desires, &all.intentions, &all.actions,
                             &all.parts, &all.timers, &all.watches, &all.services})
    changes_.push_back({Change::Kind::Erase, table, {std::string(name.name())}});
}

void WorldImage::note_end(AgentId id) {
  const Term& name = system_.seats_[id].name;
  Slot& slot = slot_of(id);
  if (slot.edition) erase_rows(name);
  if (!is_writing_) changes_.clear();
  if (is_writing_)
    std::erase_if(*system_.shared.attention,
                  [&](const auto& each) { return each.agent.identical(name); });
  if (slot.is_listed && !lodging_) {
    ended_.insert(name);
    dossier_.put_part(changes_, "ended", key_for(name), name, true, [](Form& /*form*/) {});
  }
  slot = {.is_active = slot.is_active, .is_resting = slot.is_resting};
  has_population_changed_ = true;
}

std::shared_ptr<const Catalog> WorldImage::catalog_of(AgentId id) const {
  return slots_[id].edition->catalog;
}

void WorldImage::take_changes(Changes& changes) {
  // Mail has reached these, though they have not run.
  note_active(system_.outbox.still_runnable.from(0));
  for (const auto& [receiver, senders] : system_.congestion_.resting)
    for (const auto& [round, sender] : senders) note_active({&sender, 1});
  for (const AgentId id : std::exchange(active_, {})) {
    slots_[id].is_active = false;
    if (system_.seats_[id].name) write_agent(id);
  }
  if (!lodging_) shared_->write(bindery_);
  write_attention();
  if (!lodging_) write_services();
  for (BeliefTable* table : std::exchange(bindery_.written_tables, {}))
    BeliefRows::forget_marks(*table);
  if (!lodging_) write_world(!changes.empty());
  std::ranges::move(changes_, std::back_inserter(changes));
  changes_.clear();
}

void WorldImage::write_world(bool has_other_changes) {
  // The real clock alone is no reason for a commit.
  if (has_other_changes || !changes_.empty() || !system_.clock.is_real)
    dossier_.put_part(changes_, "world", "", 0, true, [this](Form& form) { describe_world(form); });
  if (std::exchange(has_population_changed_, false))
    dossier_.put_part(changes_, "seats", "", 0, true, [this](Form& form) { describe_seats(form); });
  const std::size_t namespaces = system_.loader_.numbering().remembered->size();
  if (std::exchange(namespaces_written_, namespaces) != namespaces)
    dossier_.put_part(changes_, "namespaces", "", 0, true,
                      [this](Form& form) { describe_namespaces(form); });
  dossier_.settle(changes_);
}

void WorldImage::stop_writing() {
  is_writing_ = false;
  system_.shared.attention.reset();
  system_.directory_.changed.reset();
  for (const Term& functor : system_.shared.functors())
    system_.shared.ledger(functor).refreshes.stop_marking();
  for (const AgentSystem::Seat& seat : system_.seats_)
    if (seat.agent) stop_marking(*seat.agent);
}

// The marks of tables and slabs grow no larger than these do.
void WorldImage::stop_marking(Agent& agent) {
  if (agent.extras) {
    agent.extras->timers.stop_marking();
    agent.extras->forks.stop_marking();
  }
  if (!agent.deliberation) return;
  agent.deliberation->flights.stop_marking();
  agent.deliberation->yields.stop_marking();
  for (Ledger& ledger : agent.deliberation->ledgers) ledger.refreshes.stop_marking();
}

void WorldImage::describe_world(Form& form) {
  AgentSystem& system = system_;
  Clock& clock = system.clock;
  Time now = clock.is_real ? clock.now - clock.now % real_clock_grain : clock.now;
  form.field("now", now);
  form.field("start", clock.start);
  if (form.is_reading()) clock.now = clock.is_real ? std::max(clock.now, now) : now;
  form.field_if(true, "seed", [&] { form.digest_value(system.seed_); });
  form.field("births", system.births_);
  form.field("namespaces", system.loader_.numbering().last);
  form.field("entries", system.entries_);
  form.field("swaps", system.shared.wins);
  // A world that has stopped goes on when it is run again.
  if (system.stop_time_ != never ? !system.stopped : form.is_reading()) {
    form.field("stop_at", system.stop_time_, never);
    form.field("exit_status", system.exit_status);
  }
  if (system.senders_held_up_ == 0 && !form.is_reading()) return;
  form.field("rounds", system.rounds_);
  form.field("next_round", system.congestion_.next_round, never);
}

void WorldImage::describe_seats(Form& form) {
  form.field("free", system_.free_seats_);
  std::vector<std::pair<Term, std::uint64_t>> suffixes(system_.name_suffixes_.begin(),
                                                       system_.name_suffixes_.end());
  form.records("suffixes", suffixes, [&](auto& entry) {
    form.field("name", entry.first);
    form.field("last", entry.second);
    system_.name_suffixes_.insert(entry);
  });
}

void WorldImage::describe_namespaces(Form& form) {
  auto& remembered = *system_.loader_.numbering().remembered;
  std::vector<std::pair<std::string, std::uint32_t>> all(remembered.begin(), remembered.end());
  form.records("private", all, [&](auto& entry) {
    form.field("name", entry.first);
    form.field("number", entry.second);
    remembered.insert(entry);
  });
}

// What the world keeps of one agent.
void WorldImage::describe_seat(Form& form, AgentId id) {
  AgentSystem& system = system_;
  AgentSystem::Seat& seat = system.seats_[id];
  const auto win = system.shared.last_wins.find(seat.name);
  std::uint64_t last_win = win != system.shared.last_wins.end() ? win->second : 0;
  form.field("last_swap", last_win);
  if (last_win != 0) system.shared.last_wins[seat.name] = last_win;
  Time death = seat.is_dying ? system.deaths_.at(id) : never;
  form.field("ends_at", death, never);
  // It may be fetched just to be told that it is to end.
  if (death != never) {
    seat.is_dying = true;
    system.deaths_[id] = death;
  }

  if (seat.has_delayed_inputs || form.is_reading()) {
    describe_news(form, system.delayed_inputs_[id]);
    seat.has_delayed_inputs = !system.delayed_inputs_[id].empty();
    if (!seat.has_delayed_inputs) system.delayed_inputs_.erase(id);
  }

  bool is_scheduled = seat.is_scheduled;
  form.field("scheduled", is_scheduled);
  form.field("held_up_by", seat.held_up_by, no_agent);
  const auto rounds = seat.rounds_to_rest(system.rounds_);
  const auto senders = system.congestion_.resting.find(seat.held_up_by);
  bool is_resting = senders != system.congestion_.resting.end() &&
                    senders->second.contains({system.rounds_ + rounds, id});
  if (seat.held_up_by != no_agent) form.field("rests_until", seat.rests_until);
  form.field("resting", is_resting);
  if (!form.is_reading()) return;
  if (seat.held_up_by != no_agent) ++system.senders_held_up_;
  if (is_resting) {
    seat.is_scheduled = true;
    system.congestion_.resting[seat.held_up_by].emplace(
        system.rounds_ + seat.rounds_to_rest(system.rounds_), id);
  } else if (is_scheduled) {
    system.schedule(id);
  }
}

void WorldImage::describe_program(Form& form, StoredProgram& program) {
  form.field("entry", program.entry);
  form.field("listed", program.is_listed);
  codebook_.describe(form, "from", program.from);
  program.manifest.describe(form);
}

void WorldImage::write_program(Edition& edition) {
  if (!stored_editions_.insert(edition.id).second) return;
  StoredProgram program{edition.entry, edition.is_listed, edition.from, edition.manifest()};
  Passage state = Form::write(nullptr, [&](Form& form) { describe_program(form, program); });
  const Span& source = edition.program.source;
  changes_.push_back({Change::Kind::Put,
                      &schema().programs,
                      {edition.id, source.file ? as_utf8(source.file->path()) : "",
                       sealed(std::move(state.text))}});
}

Time WorldImage::due_of(AgentId id) const {
  const AgentSystem::Seat& seat = system_.seats_[id];
  const Agent& agent = *seat.agent;
  const bool is_busy = seat.is_scheduled || seat.is_dying || seat.held_up_by != no_agent ||
                       agent.backlog() > max_backlog || awaits_action(agent);
  return is_busy ? at_once : agent.next_timer;
}

void WorldImage::write_agent(AgentId id) {
  Slot& slot = slots_[id];
  const Term& name = system_.seats_[id].name;
  Agent& agent = *system_.seats_[id].agent;
  if (!slot.image) {
    slot.image = std::make_unique<AgentImage>(std::string(name.name()));
    slot.edition = agent.journal->edition;
    has_population_changed_ = true;
  }
  write_program(*slot.edition);
  Desk desk(system_, &agent, id);
  Mind mind(agent, desk);
  slot.image->write(mind, bindery_,
                    {lodging_ ? lodging_->home_of(name) : std::int64_t{id}, slot.edition->id,
                     std::int64_t{slot.is_listed}},
                    [&](Form& form) { describe_seat(form, id); });

  if (const Time due = due_of(id); std::exchange(slot.due, due) != due) {
    Values row{std::string(name.name())};
    if (due != never) row.emplace_back(due);
    changes_.push_back(
        {due != never ? Change::Kind::Put : Change::Kind::Erase, &schema().timers, std::move(row)});
  }
  let_rest(id);
}

void WorldImage::write_attention() {
  for (const auto& [agent, subject, is_listening, has_begun] :
       std::exchange(*system_.shared.attention, {})) {
    // A pattern that holds a collection has no text, so its agent hears of the whole predicate.
    const bool is_whole = is_listening || (subject.flags() & Term::Mutable) != 0;
    if (!system_.has_agent(agent) || (is_whole && !has_begun)) continue;
    changes_.push_back(
        {has_begun ? Change::Kind::Put : Change::Kind::Erase,
         &schema().watches,
         {std::string(agent.name()),
          is_whole ? listening_mark + notation_of(subject.functor()) : notation_of(subject)}});
  }
}

void WorldImage::write_services() {
  Directory& directory = system_.directory_;
  for (const Term& agent : std::exchange(*directory.changed, {})) {
    const std::string name(agent.name());
    changes_.push_back({Change::Kind::Erase, &schema().services, {name}});
    for (const std::string& service : directory.services_of(agent)) {
      const Directory::Service& lists = directory.find(service);
      for (const auto& [role, names] :
           {std::pair{"provider", &lists.providers}, {"subscriber", &lists.subscribers}})
        if (names->contains(agent))
          changes_.push_back({Change::Kind::Put,
                              &schema().services,
                              {name, role, notation_of(Term::string(service))}});
    }
  }
}

void WorldImage::let_rest(AgentId id) {
  Slot& slot = slots_[id];
  slot.used_at = system_.clock.now;
  if (!std::exchange(slot.is_resting, true)) resting_.emplace_back(slot.used_at, id);
}

void WorldImage::unload_idle(Time since) {
  // One that came back would have to look at all its percepts again, which takes it a step.
  if (system_.percepts.is_in_use) return;
  for (std::size_t left = resting_.size(); left > 0 && resting_.front().first <= since; --left) {
    const AgentId id = resting_.front().second;
    resting_.pop_front();
    Slot& slot = slots_[id];
    AgentSystem::Seat& seat = system_.seats_[id];
    if (slot.image && slot.used_at > since) {
      resting_.emplace_back(slot.used_at, id);
      continue;
    }
    slot.is_resting = false;
    if (!slot.image || slot.is_active || seat.is_scheduled || slot.due == at_once) continue;
    // A function of the host's cannot be stored.
    const auto& state = seat.agent->deliberation;
    if (state && state->reconsideration && state->reconsideration->host) continue;
    if (lodging_) {
      if (lodging_->may_leave(seat.name, slot.due)) evict(id);
      continue;
    }
    seat.agent = {};
    slot.image.reset();
  }
}

std::size_t WorldImage::agents_in_memory() const {
  return static_cast<std::size_t>(std::ranges::count_if(
      system_.seats_, [](const auto& seat) { return static_cast<bool>(seat.agent); }));
}

}  // namespace tenet::durable
