#include "cluster/residents.hpp"

#include <fmt/format.h>

#include "durable/damage.hpp"
#include "mind/declared/state.hpp"
#include "mind/restore.hpp"
#include "world/desk.hpp"

namespace tenet::cluster {

using Entry = Tape::Entry;
using Lodging = durable::WorldImage::Lodging;

Residents::Residents(AgentSystem& system, Abroad& abroad, const Tape& tape, std::int64_t start,
                     Time founded, const durable::ReadRows& read,
                     durable::WorldImage::Refuse refuse, Lodging lodging)
    : replica(read, system.shared),
      image(system, read, std::move(refuse), with_own_part(std::move(lodging))),
      system_(system),
      tape_(tape),
      read_(read) {
  system.border.abroad = &abroad;
  // Agents remember entries of the trace and private names, and take them to other nodes.
  const auto number = static_cast<std::uint64_t>(start);
  system.entries_ = number % (1 << 16) << 36;
  system.loader().numbering().last = static_cast<std::uint32_t>(number << 20);
  system.clock.start = std::min(founded, system.clock.now);
  system.clock.resumed = system.clock.now;
  tape.note(Entry::Begin, fmt::format("{} {}", start, founded));
}

Residents::~Residents() {
  system_.border.abroad = nullptr;
  system_.keeper = nullptr;
}

Lodging Residents::with_own_part(Lodging lodging) {
  lodging.on_edition = [this, theirs = std::move(lodging.on_edition)](
                           const durable::Edition& edition, Problems& problems) {
    if (theirs) theirs(edition, problems);
    replica.load(problems);
  };
  lodging.may_leave = [this, theirs = std::move(lodging.may_leave)](const Term& name, Time due) {
    if (!theirs(name, due)) return false;
    tape_.note(Entry::Evict, Item{.agent = name});
    return true;
  };
  return lodging;
}

AgentId Residents::seat_of(const Term& name) const {
  const auto found = system_.ids_.find(name.bits());
  return found != system_.ids_.end() ? found->second : no_agent;
}

AgentId Residents::seat_needed(const Term& name) const {
  const AgentId id = seat_of(name);
  if (id == no_agent) throw durable::Damage("an agent is missing");
  return id;
}

std::int64_t Residents::backlog_of(const Term& name) const {
  const AgentId id = seat_of(name);
  return id != no_agent ? system_.seats_[id].agent->backlog() : 0;
}

std::vector<Term> Residents::seated() const {
  std::vector<Term> all;
  for (const AgentSystem::Seat& seat : system_.seats_)
    if (seat.name) all.push_back(seat.name);
  return all;
}

void Residents::enlist(const std::string& entry, std::shared_ptr<const Blueprint> blueprint) {
  listed_[entry] = std::move(blueprint);
}

const Blueprint& Residents::listed(const std::string& entry) const {
  const auto found = listed_.find(entry);
  if (found == listed_.end()) throw durable::Damage("the project has no entry " + entry);
  return *found->second;
}

std::shared_ptr<durable::Edition> Residents::edition_now(std::int64_t program, Problems& problems) {
  auto edition = image.edition_now(program, problems);
  tape_.note(Entry::EditionNow, std::to_string(program));
  return edition;
}

AgentId Residents::lodge(const Term& name, const std::string& entry, Problems& problems) {
  const AgentId id =
      image.lodge(name, read_(durable::schema().agents, {std::string(name.name())}).at(0),
                  entry.empty() ? nullptr : listed(entry).prototype.journal->edition, problems);
  if (id != no_agent) resume_refreshes(system_.present(id));
  tape_.note(Entry::Lodge, Item{.agent = name, .text = entry});
  return id;
}

// So that those who wait for one are told, even if the agent is killed.
void Residents::resume_refreshes(const Agent& agent) {
  for (const Box<Intention>& intention : agent.intentions) {
    if (!intention || intention->purpose != Purpose::Refresh) continue;
    const Term& key = std::as_const(*intention).duties().subject;
    if (system_.shared.has(key.functor()))
      system_.shared.ledger(key.functor()).refreshes[key].runner = agent.name;
  }
}

AgentId Residents::start(const Term& name, const std::string& entry) {
  const AgentId id = admit(listed(entry), name);
  image.note_listed(id);
  tape_.note(Entry::Start, Item{.agent = name, .text = entry});
  return id;
}

bool Residents::create(const Item& birth) {
  Span from{image.file_at(birth.url)};
  if (!from.file && !birth.path.empty())
    from.file = std::make_shared<SourceFile>(birth.path, birth.url, "");
  Desk desk(system_);
  std::shared_ptr<const Blueprint> blueprint;
  try {
    blueprint = system_.blueprint_for(birth.text, from, desk);
  } catch (const StepError& error) {
    desk.report({.severity = Problem::Severity::Warning,
                 .code = "cluster",
                 .message = fmt::format("{} cannot be created on this node: {}", birth.agent.name(),
                                        error.what()),
                 .help = "it waits, with its mail, for a node that has its source"});
  }
  // So that it draws other random numbers than an earlier agent of its name.
  const Restore numbered(system_.births_, static_cast<std::uint64_t>(birth.number));
  if (blueprint && seat_of(birth.agent) == no_agent) admit(*blueprint, birth.agent);
  tape_.note(Entry::Create, birth);
  return blueprint != nullptr;
}

AgentId Residents::admit(const Blueprint& blueprint, const Term& name) {
  Desk desk(system_);
  try {
    return system_.admit(system_.instantiate(blueprint, name, desk));
  } catch (const StepError& error) {
    // Others know its name already, so it starts with nothing but its plans.
    desk.report({.code = "initial-state",
                 .span = blueprint.source,
                 .message = fmt::format("[{}] {}", name.name(), error.what())});
    auto bare = Box<Agent>::make(blueprint.prototype);
    system_.name_and_seed(*bare, name);
    desk.serve(*bare, no_agent);
    Mind mind(*bare, desk);
    if (blueprint.catalog) Deliberator::declare(mind, blueprint.catalog);
    return system_.admit(std::move(bare));
  }
}

void Residents::evict(const Term& name) {
  image.evict(seat_needed(name));
  tape_.note(Entry::Evict, Item{.agent = name});
}

void Residents::deliver(Letter&& letter) {
  if (tape_.is_recording()) tape_.note(Entry::Deliver, letter.line());
  system_.deliver(no_agent, seat_needed(letter.receiver), std::move(letter.message));
}

void Residents::tell(const Item& item) {
  using enum Item::Kind;
  const AgentId id = seat_needed(item.agent);
  if (item.kind == Write || item.kind == Touch) {
    system_.give(id, SharedBeliefs::Change{{}, item.before, item.after, item.key});
  } else if (item.kind == Kill) {
    system_.kill(id, item.delay_ms);
  } else if (item.kind == Introduce) {
    system_.tell_provider(item.agent, item.other, item.text);
  } else if (const Box<Deliberation>& state = system_.present(id).deliberation) {
    // It has been paused in the middle of its `.swap` since it asked.
    state->swapped = item.other;
    if (item.other) note_swap_won(id, item);
  }
  tape_.note(Entry::Tell, item);
}

void Residents::note_swap_won(AgentId id, const Item& answer) {
  system_.shared.note_swap_won(answer.agent);
  if (system_.trace_level == TraceLevel::None) return;
  TraceEntry entry = describe_change(answer.before, answer.after);
  entry.details.emplace_back("shared", "true");
  Desk(system_, &system_.present(id), id).trace(std::move(entry));
}

void Residents::stop(const Item& item) {
  system_.stop(item.delay_ms, static_cast<int>(item.number));
  tape_.note(Entry::Stop, item);
}

void Residents::apply(const Item& item, std::int64_t version) {
  if (!replica.apply(item, version) || !tape_.is_recording()) return;
  Items one{item};
  tape_.note(Entry::Apply, fmt::format("{} {}", version, pack(one)));
}

void Residents::take_proposals(Items& items) {
  if (!system_.shared.has_news()) return;
  replica.take_proposals(items);
  tape_.note(Entry::TakeProposals);
}

void Residents::reload_shared() {
  replica.clear();
  Problems reported_before;
  replica.load(reported_before);
  tape_.note(Entry::ReloadShared);
}

void Residents::forget_watchers() {
  system_.shared.keep_watchers([this](const Term& name) { return seat_of(name) != no_agent; });
  tape_.note(Entry::ForgetWatchers);
}

void Residents::bench(const std::function<bool(AgentId)>& must_wait) {
  Stack<AgentId>& runnable = system_.outbox.still_runnable;
  const std::vector<AgentId> before = std::exchange(benched_, {});
  for (const AgentId id : before) runnable.push(id);
  const auto gone = std::ranges::remove_if(runnable, [&](AgentId id) {
    if (!system_.seats_[id].name || !must_wait(id)) return false;
    benched_.push_back(id);
    return true;
  });
  runnable.forget(gone.size());
  std::ranges::sort(benched_);
  if (tape_.is_recording() && benched_ != before)
    tape_.note(Entry::Bench, fmt::format("{}", fmt::join(benched_, " ")));
}

}  // namespace tenet::cluster
