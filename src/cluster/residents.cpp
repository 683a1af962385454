// How agents get a seat and leave it, and what the running agent asks of the cluster.
#include "cluster/residents.hpp"

#include <fmt/format.h>

#include "cluster/partition.hpp"
#include "mind/declared/state.hpp"
#include "mind/restore.hpp"
#include "runtime/custody.hpp"
#include "runtime/diagnostics.hpp"
#include "runtime/runtime.hpp"
#include "term/list.hpp"
#include "world/desk.hpp"

namespace tenet::cluster {
namespace {

using durable::schema;

// Of one partition, between two batches of rounds.
constexpr std::size_t max_summoned = 64;
constexpr std::size_t max_read_ahead = 1024;
constexpr std::chrono::minutes between_clearings{1};

}  // namespace

Residents::Residents(Runtime& runtime, Databases& databases, Tenures& tenures, Register& names,
                     std::function<void(const durable::Edition&, Problems&)> on_edition)
    : runtime_(runtime),
      system_(runtime.system),
      databases_(databases),
      tenures_(tenures),
      register_(names),
      image_(
          system_, [this](const Table& table, const Values& prefix) { return read(table, prefix); },
          [](const std::string& damage) {
            throw_store_error("the cluster's store is damaged: " + damage);
          },
          durable::WorldImage::Lodging{std::move(on_edition),
                                       [this](const Term& name) { return home_of(name); },
                                       [this](Time due) { return due > woken_until_; }}) {
  system_.border.abroad = this;
  // Agents remember entries of the trace and private names, and take them to other nodes.
  const auto start = static_cast<std::uint64_t>(databases.start);
  system_.entries_ = start % (1 << 16) << 36;
  system_.loader().numbering().last = static_cast<std::uint32_t>(start << 20);
  system_.clock.resumed = system_.clock.now;
}

Residents::~Residents() {
  system_.border.abroad = nullptr;
  system_.keeper = nullptr;
}

Partition Residents::home_of(const Term& name) const {
  return partition_of(name.name(), databases_.partitions);
}

Tenure* Residents::tenure_of(const Term& name) const {
  const auto found = tenures_.find(home_of(name));
  return found != tenures_.end() ? &found->second : nullptr;
}

AgentId Residents::seat_of(const Term& name) const {
  const auto found = system_.ids_.find(name.bits());
  return found != system_.ids_.end() ? found->second : no_agent;
}

std::int64_t Residents::backlog_of(const Term& name) const {
  const AgentId id = seat_of(name);
  return id != no_agent ? system_.seats_[id].agent->backlog() : 0;
}

void Residents::require(const Problems& problems) const {
  if (has_errors(problems)) runtime_.accept(problems);
}

void Residents::enlist(const AgentEntry& entry, std::shared_ptr<const Blueprint> blueprint) {
  if (!register_.enlist(entry, std::move(blueprint)))
    require({{.code = "duplicate-agent",
              .span = entry.span,
              .message = fmt::format("there already is an agent named like {}", entry.name)}});
}

// Every database has all the programs, code and sources that its agents refer to.
Rows Residents::read(const Table& table, const Values& prefix) {
  if (table.columns.front().name != "agent") {
    Rows rows;
    for (std::size_t index = 0; index < databases_.size(); ++index) {
      rows = databases_[index].read(table, prefix);
      // A source is written to all unless it is found, so it then has to be found in each.
      if (rows.empty() == is_writing_) break;
    }
    return rows;
  }
  const std::string& name = durable::text_in(prefix.at(0));
  const auto ahead = read_ahead_.find(name);
  if (ahead != read_ahead_.end() && prefix.size() == 1) return ahead->second[&table];
  return databases_.of(partition_of(name, databases_.partitions)).read(table, prefix);
}

void Residents::read_ahead(Database& database, std::span<const std::string> names) {
  std::vector<std::string> stored;
  for (const std::string& name : names) read_ahead_[name];
  for (Values& row : database.read_each(schema().agents, names)) {
    stored.push_back(durable::text_in(row[0]));
    read_ahead_[stored.back()][&schema().agents].push_back(std::move(row));
  }
  const durable::Schema& all = schema();
  for (const Table* table :
       {&all.parts, &all.beliefs, &all.intentions, &all.desires, &all.actions, &all.watches})
    for (Values& row : database.read_each(*table, stored))
      read_ahead_[durable::text_in(row[0])][table].push_back(std::move(row));
}

void Residents::summon_all(std::span<const Term> names) {
  std::vector<std::vector<std::string>> wanted(databases_.size());
  for (const Term& name : names)
    if (seat_of(name) == no_agent && tenure_of(name) != nullptr)
      wanted[databases_.index_of(home_of(name))].emplace_back(name.name());
  for (std::size_t index = 0; index < wanted.size(); ++index) {
    std::ranges::sort(wanted[index]);
    wanted[index].erase(std::ranges::unique(wanted[index]).begin(), wanted[index].end());
    for (std::span<const std::string> left = wanted[index]; !left.empty();) {
      const auto some = left.first(std::min(left.size(), max_read_ahead));
      left = left.subspan(some.size());
      read_ahead(databases_[index], some);
      for (const std::string& name : some) system_.id_of(Term::atom(name));
      read_ahead_.clear();
    }
  }
}

AgentId Residents::summon(const Term& name) {
  const std::string text(name.name());
  if (tenure_of(name) == nullptr || departed_.contains(text)) return no_agent;
  const Rows rows = read(schema().agents, {text});
  // The listed agent has its rows until this partition hears of its end.
  const bool is_successor =
      register_.has_listed_ended(text) && (rows.empty() || rows.front()[3] == Value(0));
  const Register::Listing* listing = is_successor ? nullptr : register_.listing(text);
  if (rows.empty() && listing == nullptr) return no_agent;
  if (rows.empty()) {
    const AgentId id = admit(*listing->blueprint, name);
    image_.note_listed(id);
    return id;
  }
  Problems problems;
  const AgentId id = image_.lodge(
      name, rows.front(),
      listing != nullptr ? listing->blueprint->prototype.journal->edition : nullptr, problems);
  require(problems);
  if (id != no_agent) resume_refreshes(*system_.seats_[id].agent);
  return id;
}

AgentId Residents::admit(const Blueprint& blueprint, const Term& name) {
  Desk desk(system_);
  try {
    return system_.admit(system_.instantiate(blueprint, name, desk));
  } catch (const StepError& error) {
    // It has its name already, so it starts with nothing but its plans.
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

// So that those who wait for one are told, even if the agent is killed.
void Residents::resume_refreshes(Agent& agent) {
  for (const Box<Intention>& intention : agent.intentions) {
    if (!intention || intention->purpose != Purpose::Refresh) continue;
    const Term& key = intention->duties().subject;
    if (system_.shared.has(key.functor()))
      system_.shared.ledger(key.functor()).refreshes[key].runner = agent.name;
  }
}

bool Residents::wake(Tenure& tenure, Time until) {
  woken_until_ = std::max(woken_until_, until);
  auto& [due, tie] = tenure.woken_until;
  const Rows rows =
      databases_.of(tenure.partition)
          .query(
              "SELECT agent, due, tie FROM tenet_alarms WHERE part = $1 AND "
              "(due, tie) > ($2, $3) AND due <= $4 ORDER BY due, tie LIMIT $5",
              {std::int64_t{tenure.partition}, due, tie, until, std::int64_t{max_summoned}});
  std::vector<Term> names;
  for (const Values& row : rows) {
    names.push_back(Term::atom(durable::text_in(row[0])));
    tenure.woken_until = {durable::integer_in(row[1]), durable::integer_in(row[2])};
  }
  summon_all(names);
  return rows.size() < max_summoned;
}

void Residents::start_some(Tenure& tenure) {
  std::vector<Term> names;
  for (; names.size() < max_summoned && !tenure.to_start.empty(); tenure.to_start.pop_front())
    names.push_back(Term::atom(tenure.to_start.front()));
  summon_all(names);
}

void Residents::evict_all_of(Partition partition) {
  for (AgentId id = 0; id < system_.seats_.size(); ++id)
    if (const Term& name = system_.seats_[id].name; name && home_of(name) == partition)
      image_.evict(id);
  system_.shared.keep_watchers([&](const Term& name) { return seat_of(name) != no_agent; });
  std::erase_if(unborn_, [&](const std::string& name) {
    return partition_of(name, databases_.partitions) == partition;
  });
}

void Residents::evict_idle(Time since) {
  departed_.clear();
  image_.unload_idle(since);
  if (Steady::now() < next_clearing_) return;
  next_clearing_ = Steady::now() + between_clearings;
  system_.shared.keep_watchers([&](const Term& name) { return seat_of(name) != no_agent; });
}

void Residents::forget_uncommitted() {
  image_.forget_changes();
  postings.clear();
  petitions.clear();
  departed_.clear();
}

void Residents::take_changes(durable::Changes& changes) {
  image_.note_active(benched_);
  const Restore writing(is_writing_, true);
  image_.take_changes(changes);
}

void Residents::bench(const std::function<bool(const Term&)>& must_wait) {
  Stack<AgentId>& runnable = system_.outbox.still_runnable;
  for (const AgentId id : std::exchange(benched_, {})) runnable.push(id);
  const auto gone = std::ranges::remove_if(runnable, [&](AgentId id) {
    const Term& name = system_.seats_[id].name;
    if (!name || !must_wait(name)) return false;
    benched_.push_back(id);
    return true;
  });
  runnable.forget(gone.size());
}

Term Residents::list_of_names(const std::function<bool(const Term&)>& is_wanted, bool artifacts) {
  ListBuilder list;
  for (const Term& name : register_.names())
    if ((system_.mediator != nullptr && is_artifact_name(name)) == artifacts && is_wanted(name))
      list.add(name);
  return list.finish();
}

Term Residents::names_here(bool artifacts) {
  const auto is_here = [this](const Term& name) {
    const Tenure* tenure = tenure_of(name);
    return tenure != nullptr && !tenure->leaves_at;
  };
  return list_of_names(is_here, artifacts);
}

Term Residents::all_names() {
  const memory::Ceiling lifted(memory::unlimited);
  return list_of_names([](const Term& /*name*/) { return true; }, false);
}

bool Residents::exists(const Term& name) {
  return seat_of(name) != no_agent || register_.exists(name);
}

void Residents::post(const Term& sender, const Term& receiver, Message&& message) {
  postings.push_back({sender, {receiver, std::move(message)}});
  system_.outbox.awaits_outside = true;
}

void Residents::petition(const Term& petitioner, Petition petition) {
  using enum Item::Kind;
  constexpr std::array kinds{Create, Kill, Kill, Stop, Offer, Withdraw, Subscribe};
  if (petition.kind == Petition::Kind::Ended) {
    departed_.emplace(petition.name.name());
    if (is_hearing_death_) return;
  }
  const auto& file = petition.from.file;
  petitions.emplace_back(home_of(petitioner),
                         Item{.kind = kinds[static_cast<std::size_t>(petition.kind)],
                              .agent = std::move(petition.name),
                              .number = petition.status,
                              .text = std::move(petition.text),
                              .path = file ? file->path() : "",
                              .url = file ? file->url() : "",
                              .delay_ms = petition.delay_ms});
  system_.outbox.awaits_outside = true;
}

// Only this partition gives out names with its number.
Term Residents::spare_name(const Term& asker, const Term& stem) {
  Tenure& tenure = *tenure_of(asker);
  for (;;) {
    Term name = Term::atom(fmt::format("{}_{}_{}", stem.name(), tenure.partition, ++tenure.serial));
    if (!exists(name)) return name;
  }
}

}  // namespace tenet::cluster
