// Reading a world back.
#include <fmt/format.h>

#include "durable/damage.hpp"
#include "durable/world_image.hpp"
#include "world/desk.hpp"

namespace tenet::durable {
namespace {

// Of overdue agents, between two commits.
constexpr std::size_t max_woken = 256;
constexpr std::size_t max_named_absent = 5;
// In a larger store, damage to an agent's rows shows only when that agent is needed.
constexpr std::size_t max_agents_checked_at_start = 10'000;

void check_seals(const ReadRows& read) {
  const Schema& all = schema();
  for (const Table* table : {&all.agents, &all.desires, &all.intentions, &all.actions, &all.parts,
                             &all.programs, &all.code, &all.sources}) {
    for (const Values& row : read(*table, {})) {
      try {
        unsealed(row.back());
      } catch (const Damage& damage) {
        throw Damage(fmt::format("in {}, {}", table->name, damage.what()));
      }
    }
  }
}

// The actions that may have left, and whose results are not among what is stored.
void settle_lost_actions(Mind& mind, bool is_imported) {
  Agent& agent = mind.agent;
  std::set<std::uint64_t> lost;
  for (const Box<Intention>& intention : agent.intentions)
    if (intention && intention->waits_for_outside()) lost.insert(intention->wait.serial);
  if (agent.deliberation) {
    for (const auto& [id, flight] : agent.deliberation->flights) {
      const bool may_repeat = flight.declaration != nullptr && flight.declaration->idempotent;
      const bool may_have_left = flight.is_sent || (is_imported && !may_repeat);
      may_have_left&& flight.script.id == 0 ? void(lost.insert(id)) : void(lost.erase(id));
      if (!may_have_left) mind.society.ask_approval(id, flight.call);
    }
  }
  const auto& results = agent.extra().results;
  for (std::uint32_t i = 0; i < results.size(); ++i) lost.erase(results[i]->id);

  constexpr std::string_view why = "had no result when the process ended, and may have happened";
  for (const std::uint64_t id : lost) {
    if (!agent.deliberation || !Deliberator(mind).is_in_flight(id)) {
      const Term& action = mind.waiting_for(Wait::Kind::Action, id)->wait.subject;
      mind.receive({.id = id,
                    .failure = fmt::format("{} {}", in_words(action), why),
                    .error = "outcome_unknown"});
    } else if (!Deliberator(mind).send_again(id)) {
      Deliberator(mind).give_up(id, "outcome_unknown", why);
    }
  }
}

}  // namespace

WorldImage::WorldImage(AgentSystem& system, ReadRows read, Refuse refuse, std::vector<Table> tables)
    : system_(system), read_(std::move(read)), refuse_(std::move(refuse)) {
  guarded([&] { read_world(std::move(tables)); });
}

void WorldImage::guarded(const std::function<void()>& reading) const {
  try {
    reading();
  } catch (const Damage& damage) {
    refuse_(damage.what());
  }
}

void WorldImage::read_world(std::vector<Table> tables) {
  AgentSystem& system = system_;
  Dossier::Parts parts = dossier_.read_parts(read_);
  for (const Term& state : parts["world"]) {
    Form form(state);
    describe_world(form);
    system.clock.resumed = system.clock.now;
  }
  for (const Term& state : parts["seats"]) {
    Form form(state);
    describe_seats(form);
  }
  for (const Term& state : parts["ended"]) {
    Term name;
    Form(state).field("key", name);
    ended_.insert(name);
  }
  shared_.emplace(system.shared, dossier_, parts, std::move(tables));
  system.loader_.numbering().remembered.emplace();
  for (const Term& state : parts["namespaces"]) {
    Form form(state);
    describe_namespaces(form);
  }
  read_roster();
  system.shared.attention.emplace();
  system.directory_.changed.emplace();
  system.keeper = this;
}

void WorldImage::read_roster() {
  const std::vector<Values> agents = read_(schema().agents, {});
  while (system_.seats_.size() < agents.size() + system_.free_seats_.size())
    system_.seats_.push({});
  if (agents.size() <= max_agents_checked_at_start) check_seals(read_);
  unclaimed_.reserve(agents.size());
  for (const Values& row : agents) {
    const std::int64_t seat = integer_in(row[1]);
    if (seat < 0 || seat >= system_.seats_.size()) throw Damage("an agent is missing");
    unclaimed_[text_in(row[0])] = {static_cast<AgentId>(seat), integer_in(row[2]),
                                   integer_in(row[3]) != 0};
    stored_editions_.insert(integer_in(row[2]));
  }
  const auto agent_of = [this](const Values& row) -> Unclaimed& {
    const auto found = unclaimed_.find(text_in(row[0]));
    if (found == unclaimed_.end()) throw Damage("the agent " + text_in(row[0]) + " is missing");
    return found->second;
  };
  for (const Values& row : read_(schema().timers, {})) agent_of(row).due = integer_in(row[1]);
  for (const Values& row : read_(schema().watches, {}))
    agent_of(row).watches.push_back(text_in(row[1]));
  for (const Values& row : read_(schema().services, {})) {
    const Term service = read_term(text_in(row[2]));
    if (!service.is_string()) throw Damage("a service has no name");
    agent_of(row).services.emplace_back(text_in(row[1]) == "provider", service.text());
  }
}

WorldImage::StoredProgram& WorldImage::stored_program(std::int64_t id) {
  const auto [entry, is_new] = programs_.try_emplace(id);
  if (!is_new) return entry->second;
  const std::vector<Values> rows = read_(schema().programs, {id});
  if (rows.empty()) throw Damage("a program is missing");
  const Term state = read_term(unsealed(rows.front().back()));
  Form form(state);
  describe_program(form, entry->second);
  return entry->second;
}

void WorldImage::take_design(const Design& design, Agent& prototype, Problems& problems) {
  prototype.journal = Box<Journal>::make();
  const auto edition = prototype.journal->edition = std::make_shared<Edition>(design, prototype);
  for (const auto& file : edition->files()) files_[file->url()] = file;
  if (design.is_listed) listed_editions_[design.entry.name] = edition;
  if (lodging_) return lodging_->on_edition(*edition, problems);
  if (!design.catalog) return;
  if (std::ranges::count(unchecked_, design.program.declarations) == 0)
    unchecked_.push_back(design.program.declarations);
  guarded([&] { shared_->read(bindery_, system_.clock.now, misfits_); });
  report_misfits(problems);
}

void WorldImage::report_misfits(Problems& problems) {
  Misfits misfits = std::exchange(misfits_, {});
  if (misfits.total > Misfits::max_named)
    misfits.problems.back().notes.push_back(
        {{}, fmt::format("and {} more", misfits.total - Misfits::max_named)});
  problems.insert(problems.end(), misfits.problems.begin(), misfits.problems.end());
}

bool WorldImage::resume(const Term& name, const Agent& prototype) {
  const auto stored = unclaimed_.find(std::string(name.name()));
  if (stored == unclaimed_.end()) {
    if (!ended_.contains(name)) newly_listed_.push_back(name);
    return ended_.contains(name);
  }
  // If the listed one has ended, this one only has its name.
  if (ended_.contains(name)) return true;
  stored->second.is_listed = true;
  guarded([&] { seat(name, stored->second, prototype.journal->edition); });
  unclaimed_.erase(stored);
  return true;
}

// For an agent that the project does not list. Null if it is a clone of one that is not loaded.
std::shared_ptr<Edition> WorldImage::edition_for(std::int64_t id, Problems& problems) {
  const StoredProgram& program = stored_program(id);
  if (program.is_listed) {
    const auto listed = listed_editions_.find(program.entry);
    return listed != listed_editions_.end() ? listed->second : nullptr;
  }
  // The project may have moved, or be run from another folder.
  Span from = program.from;
  if (const auto file = files_.find(from.file ? from.file->url() : "");
      file != files_.end() && file->second->path() != from.file->path())
    from = {file->second};
  try {
    Desk desk(system_);
    return system_.blueprint_for(program.entry, from, desk)->prototype.journal->edition;
  } catch (const StepError& error) {
    std::erase_if(system_.outbox.effects, [&](const Effect& effect) {
      const auto* problem = std::get_if<Problem>(&effect);
      if (problem != nullptr) problems.push_back(*problem);
      return problem != nullptr;
    });
    problems.push_back({.code = "state-misfit",
                        .span = program.from,
                        .message = fmt::format("stored agents were created from {}, but {}",
                                               program.entry, error.what())});
    return nullptr;
  }
}

void WorldImage::seat(const Term& name, const Unclaimed& stored, std::shared_ptr<Edition> edition) {
  const AgentId id = stored.seat;
  if (system_.seats_[id].name) throw Damage("two agents have one seat");
  system_.seats_[id].name = name;
  system_.ids_.emplace(name.bits(), id);
  if (stored.program != edition->id) edited_.emplace_back(id, stored.program);
  slot_of(id) = {.edition = std::move(edition),
                 .due = stored.due,
                 .is_listed = stored.is_listed,
                 .knows_seat = false};
  restore_attention(name, stored);
  if (stored.due == at_once) {
    urgent_.push_back(id);
  } else if (stored.due < system_.clock.resumed) {
    overdue_.emplace_back(stored.due, id);
  } else if (stored.due != never) {
    system_.seats_[id].has_alarm = true;
    system_.alarms_.emplace(stored.due, id);
  }
}

void WorldImage::restore_watches(const Term& name, const Unclaimed& stored) {
  SharedBeliefs& shared = system_.shared;
  const std::size_t news = shared.attention ? shared.attention->size() : 0;
  for (std::string_view text : stored.watches) {
    const bool is_listening = text.starts_with(listening_mark);
    const Term pattern = read_term(text.substr(is_listening ? 1 : 0));
    if (!pattern.has_functor() || !shared.has(pattern.functor())) continue;
    is_listening ? shared.listen(name, pattern)
                 : shared.watch(name, pattern.functor(), pattern.args(), Topic::of(pattern));
  }
  if (shared.attention) shared.attention->resize(news);
}

void WorldImage::restore_attention(const Term& name, const Unclaimed& stored) {
  restore_watches(name, stored);
  for (const auto& [provides, service] : stored.services)
    system_.directory_.add(
        service, provides ? &Directory::Service::providers : &Directory::Service::subscribers,
        name);
  system_.directory_.changed->erase(name);
}

void WorldImage::resume_the_rest(Problems& problems) {
  for (const Term& name : std::exchange(newly_listed_, {}))
    slot_of(system_.id_of(name)).is_listed = true;
  guarded([&] {
    seat_created(problems);
    if (!has_errors(problems)) apply_edits(problems);
  });
}

void WorldImage::seat_created(Problems& problems) {
  // In the order of their programs, so that the same agents always come back alike.
  std::vector<std::pair<std::int64_t, std::string>> created;
  for (const auto& [name, stored] : unclaimed_)
    if (!stored.is_listed) created.emplace_back(stored.program, name);
  std::ranges::sort(created);
  std::map<std::int64_t, std::shared_ptr<Edition>> editions;
  for (const auto& [program, name] : created) {
    const auto [edition, is_new] = editions.try_emplace(program);
    if (is_new) edition->second = edition_for(program, problems);
    if (!edition->second) continue;
    seat(Term::atom(name), unclaimed_.at(name), edition->second);
    unclaimed_.erase(name);
  }
}

void WorldImage::apply_edits(Problems& problems) {
  for (const auto& declarations : std::exchange(unchecked_, {}))
    shared_->find_usurped(*declarations, read_, misfits_);
  std::ranges::sort(edited_);
  for (const auto& [id, program] : std::exchange(edited_, {}))
    if (!apply_edit(id, program, problems)) return;
  report_misfits(problems);
}

bool WorldImage::apply_edit(AgentId id, std::int64_t program, Problems& problems) {
  try {
    fetch(id, &stored_program(program).manifest);
  } catch (const StepError& error) {
    problems.push_back({.code = "initial-state", .message = error.what()});
    return false;
  }
  system_.schedule(id);
  return true;
}

void WorldImage::fetch(AgentId id) {
  guarded([&] { fetch(id, nullptr); });
}

void WorldImage::fetch(AgentId id, const Manifest* earlier) {
  const memory::Ceiling lifted(memory::unlimited);
  AgentSystem::Seat& seat = system_.seats_[id];
  Slot& slot = slots_[id];
  const std::string name(seat.name.name());
  const std::int64_t heap_before = memory::heap.used;
  auto agent = Box<Agent>::make();
  agent->name = seat.name;
  agent->plans = slot.edition->plans;
  agent->options = slot.edition->options;
  agent->journal = Box<Journal>::make();
  agent->journal->edition = slot.edition;
  auto image = std::make_unique<AgentImage>(name);

  // What an unedited agent would say as it is put together again, it has said before.
  const std::size_t effects = system_.outbox.effects.size();
  try {
    const std::vector<Values> rows = read_(schema().agents, {name});
    if (rows.empty()) throw Damage("its row is missing");
    Desk desk(system_, &*agent, id);
    Mind mind(*agent, desk);
    image->read(mind, bindery_, rows.front(), earlier, misfits_, [&](Form& form) {
      if (!std::exchange(slot.knows_seat, true)) describe_seat(form, id);
    });
    if (earlier == nullptr && misfits_.total > 0)
      throw Damage(std::exchange(misfits_, {}).problems.front().notes.front().message);
  } catch (const Damage& damage) {
    throw Damage(fmt::format("agent {}: {}", name, damage.what()));
  }
  if (earlier == nullptr) system_.outbox.effects.resize(effects);

  if (seat.has_alarm) agent->extra().alarm = slot.due;
  if (agent->deliberation && agent->next_timer < system_.clock.resumed)
    agent->deliberation->is_catching_up = true;
  agent->memory_estimate = std::max<std::int64_t>(0, memory::heap.used - heap_before);
  if (!is_writing_) stop_marking(*agent);
  seat.agent = std::move(agent);
  slot.image = std::move(image);
  let_rest(id);
  if (system_.witness != nullptr) system_.witness->note_fetch(id);
}

void WorldImage::recover(bool is_imported) {
  if (system_.witness != nullptr) system_.witness->note_recovery(is_imported);
  warn_of_absent();
  // One that waits for an approval is not otherwise needed at once.
  for (const Values& row :
       is_imported || system_.asks_again ? read_(schema().actions, {}) : std::vector<Values>())
    if (const AgentId id = system_.id_of(Term::atom(text_in(row[0]))); id != no_agent)
      urgent_.push_back(id);
  std::ranges::sort(urgent_);
  urgent_.erase(std::ranges::unique(urgent_).begin(), urgent_.end());
  for (const AgentId id : std::exchange(urgent_, {})) revive(id, is_imported);
  std::ranges::sort(overdue_);
  system_.publish_shared();
  wake_overdue();
}

void WorldImage::revive(AgentId id, bool is_imported) {
  Agent& agent = system_.present(id);
  note_active({&id, 1});
  Desk desk(system_, &agent, id);
  Mind mind(agent, desk);
  settle_lost_actions(mind, is_imported);
  if (mind.has_work()) system_.schedule(id);
  system_.set_alarm(id);
}

void WorldImage::wake_overdue() {
  for (std::size_t left = max_woken; left > 0 && !overdue_.empty(); --left, overdue_.pop_front())
    system_.wake(overdue_.front().second);
}

void WorldImage::warn_of_absent() {
  if (unclaimed_.empty()) return;
  std::vector<std::string> names;
  for (const auto& [name, stored] : unclaimed_) {
    names.push_back(name);
    // Nobody should wait for a refresh that it had begun.
    for (const Term& key : system_.shared.forget(Term::atom(name))) system_.shared.touch(key);
  }
  std::ranges::sort(names);
  const std::size_t named = std::min(names.size(), max_named_absent);
  Desk(system_).report(
      {.severity = Problem::Severity::Warning,
       .code = "state-absent",
       .message = fmt::format(
           "the store has agents that the program does not list: {}{}",
           fmt::join(std::span(names).first(named), ", "),
           named < names.size() ? fmt::format(" and {} more", names.size() - named) : ""),
       .help = "they are kept as they are, and do not run"});
}

std::size_t WorldImage::fetch_waiting(std::size_t agents) {
  std::size_t left_out = 0;
  for (const Values& row : read_(schema().intentions, {})) {
    const AgentId id = system_.id_of(Term::atom(text_in(row[0])));
    if (id == no_agent || system_.seats_[id].agent) continue;
    agents > 0 ? (--agents, fetch(id)) : void(++left_out);
  }
  return left_out;
}

}  // namespace tenet::durable
