// How agents get a seat and leave it, and what the running agent asks of the cluster.
#include "cluster/concierge.hpp"

#include <fmt/format.h>

#include "cluster/partition.hpp"
#include "mind/restore.hpp"
#include "runtime/custody.hpp"
#include "runtime/diagnostics.hpp"
#include "runtime/runtime.hpp"
#include "term/list.hpp"

namespace tenet::cluster {
namespace {

using durable::schema;

// Of one partition, between two batches of rounds.
constexpr std::size_t max_summoned = 64;
constexpr std::size_t max_read_ahead = 1024;
constexpr std::chrono::minutes between_clearings{1};

// Only its text tells an agent's name in the store, and `ns::bob` or `~bob` is not `bob`.
bool is_plain_name(const Term& name) { return name.is_atom() && !name.is_qualified(); }

bool has_plans_for_shared(const Blueprint& blueprint) {
  const PlanLibrary& plans = *blueprint.prototype.plans;
  const auto is_met = [&](const BeliefDeclaration& belief) {
    const Term& functor = belief.head.functor();
    return belief.shared && !(plans.plans_for(TriggerKind::BeliefAdded, functor).empty() &&
                              plans.plans_for(TriggerKind::BeliefRemoved, functor).empty());
  };
  return blueprint.catalog && std::ranges::any_of(blueprint.catalog->declarations->beliefs, is_met);
}

}  // namespace

Concierge::Concierge(Runtime& runtime, Databases& databases, Tenures& tenures, Register& names,
                     Tape tape, std::function<void(std::int64_t)> on_edition)
    : runtime_(runtime),
      system_(runtime.system),
      databases_(databases),
      tenures_(tenures),
      register_(names),
      tape_(std::move(tape)),
      residents_(
          system_, *this, tape_, databases.start, databases.founded,
          [this](const Table& table, const Values& prefix) {
            return tape_.noted(table, prefix, read(table, prefix));
          },
          [](const std::string& damage) {
            throw_store_error("the cluster's store is damaged: " + damage);
          },
          {[see = std::move(on_edition)](const durable::Edition& edition, Problems& /*problems*/) {
             see(edition.id);
           },
           [this](const Term& name) { return home_of(name); },
           [this](const Term& /*name*/, Time due) { return due > woken_until_; }}) {}

Partition Concierge::home_of(const Term& name) const {
  return partition_of(name.name(), databases_.partitions);
}

Tenure* Concierge::tenure_of(const Term& name) const {
  const auto found = tenures_.find(home_of(name));
  return found != tenures_.end() ? &found->second : nullptr;
}

bool Concierge::is_artifact(const Term& name) const {
  return system_.mediator != nullptr && is_artifact_name(name);
}

void Concierge::require(const Problems& problems) const {
  if (has_errors(problems)) runtime_.accept(problems);
}

void Concierge::enlist(const AgentEntry& entry, std::shared_ptr<const Blueprint> blueprint) {
  if (has_plans_for_shared(*blueprint)) listening_.insert(entry.name_of(1));
  residents_.enlist(entry.name_of(1), std::move(blueprint));
  if (!register_.enlist(entry))
    require({{.code = "duplicate-agent",
              .span = entry.span,
              .message = fmt::format("there already is an agent named like {}", entry.name)}});
}

Rows Concierge::read_common(const Table& table, const Values& prefix) {
  if (&table == &tables().initials) return databases_.first().read(table, prefix);
  // One statement, so that the version is that of the facts.
  if (&table == &tables().shared)
    return databases_.first().query(
        "SELECT NULL, coalesce(max(version), 0), NULL, NULL AS state FROM tenet_log UNION ALL "
        "SELECT NULL, NULL, NULL, state FROM tenet_shared WHERE predicate = $1 ORDER BY 2",
        prefix);
  // Every database has all the programs, code and sources that its agents refer to.
  Rows rows;
  for (std::size_t index = 0; index < databases_.size(); ++index) {
    rows = databases_[index].read(table, prefix);
    // A source is written to all unless it is found, so it then has to be found in each.
    if (rows.empty() == is_writing_) break;
  }
  return rows;
}

Rows Concierge::read(const Table& table, const Values& prefix) {
  if (!is_of_agent(table)) return read_common(table, prefix);
  const std::string& name = durable::text_in(prefix.at(0));
  const auto ahead = read_ahead_.find(name);
  if (ahead != read_ahead_.end() && prefix.size() == 1) return ahead->second[&table];
  return databases_.of(partition_of(name, databases_.partitions)).read(table, prefix);
}

void Concierge::read_ahead(Database& database, std::span<const std::string> names) {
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

void Concierge::summon_all(std::span<const Term> names) {
  std::vector<std::vector<std::string>> wanted(databases_.size());
  for (const Term& name : names)
    if (residents_.seat_of(name) == no_agent && tenure_of(name) != nullptr)
      wanted[databases_.index_of(home_of(name))].emplace_back(name.name());
  for (std::size_t index = 0; index < wanted.size(); ++index) {
    std::ranges::sort(wanted[index]);
    wanted[index].erase(std::ranges::unique(wanted[index]).begin(), wanted[index].end());
    for (std::span<const std::string> left = wanted[index]; !left.empty();) {
      const auto some = left.first(std::min(left.size(), max_read_ahead));
      left = left.subspan(some.size());
      read_ahead(databases_[index], some);
      for (const std::string& name : some) system_.has_agent(Term::atom(name));
      read_ahead_.clear();
    }
  }
}

AgentId Concierge::summon(const Term& name) {
  if (!is_plain_name(name)) return no_agent;
  const std::string text(name.name());
  if (tenure_of(name) == nullptr || departed_.contains(text)) return no_agent;
  const bool reads_alone = !read_ahead_.contains(text);
  if (reads_alone) read_ahead(databases_.of(home_of(name)), {&text, 1});
  const Rows rows = read(schema().agents, {text});
  // The listed agent has its rows until this partition hears of its end.
  const bool is_successor =
      register_.has_listed_ended(text) && (rows.empty() || rows.front()[3] == Value(0));
  const AgentEntry* listing = is_successor ? nullptr : register_.listing(text);
  const std::string entry = listing != nullptr ? listing->name_of(1) : "";
  Problems problems;
  const AgentId id = !rows.empty()        ? residents_.lodge(name, entry, problems)
                     : listing != nullptr ? residents_.start(name, entry)
                                          : no_agent;
  if (reads_alone) read_ahead_.erase(text);
  require(problems);
  return id;
}

std::set<Partition> Concierge::with_alarms(Time until) {
  woken_until_ = std::max(woken_until_, until);
  std::set<Partition> found;
  databases_.for_each_with(partitions_in(tenures_), [&](Database& database, auto some) {
    for (const Values& row : database.query(
             "SELECT own FROM unnest($1::bigint[]) AS own, LATERAL (SELECT FROM tenet_alarms "
             "WHERE part = own AND due <= $2 LIMIT 1) AS alarm",
             {array_of(some), until}))
      found.insert(static_cast<Partition>(durable::integer_in(row[0])));
  });
  return found;
}

bool Concierge::wake(Tenure& tenure, Time until) {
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

void Concierge::queue_listed(Tenure& tenure) {
  for (std::string& name : register_.listed_in(tenure.partition)) {
    const bool listens = listening_.contains(register_.listing(name)->name_of(1));
    tenure.listeners_to_start += listens ? 1 : 0;
    listens ? tenure.to_start.push_front(std::move(name))
            : tenure.to_start.push_back(std::move(name));
  }
}

void Concierge::start_some(Tenure& tenure) {
  std::vector<Term> names;
  for (; names.size() < max_summoned && !tenure.to_start.empty(); tenure.to_start.pop_front())
    names.push_back(Term::atom(tenure.to_start.front()));
  tenure.listeners_to_start -= std::min(tenure.listeners_to_start, names.size());
  summon_all(names);
}

void Concierge::evict_all_of(Partition partition) {
  for (const Term& name : residents_.seated())
    if (home_of(name) == partition) residents_.evict(name);
  residents_.forget_watchers();
  std::erase_if(unborn_, [&](const std::string& name) {
    return partition_of(name, databases_.partitions) == partition;
  });
}

void Concierge::evict_idle(Time since) {
  departed_.clear();
  residents_.image.unload_idle(since);
  if (Steady::now() < next_clearing_) return;
  next_clearing_ = Steady::now() + between_clearings;
  residents_.forget_watchers();
}

void Concierge::forget_uncommitted() {
  residents_.image.forget_changes();
  postings.clear();
  petitions.clear();
  departed_.clear();
}

void Concierge::take_changes(durable::Changes& changes) {
  residents_.image.note_active(residents_.benched());
  const Restore writing(is_writing_, true);
  residents_.image.take_changes(changes);
  // A replay writes nothing, so it has to read what this node remembers having written.
  for (const durable::Change& change :
       tape_.is_recording() ? std::span(changes) : std::span<durable::Change>())
    if (!is_of_agent(*change.table))
      tape_.noted(*change.table, {change.values.front()}, {change.values});
}

Term Concierge::list_of_names(const std::function<bool(const Term&)>& is_wanted, bool artifacts) {
  ListBuilder list;
  for (const Term& name : register_.names())
    if (is_artifact(name) == artifacts && is_wanted(name)) list.add(name);
  return list.finish();
}

Term Concierge::names_here(bool artifacts) {
  const auto is_here = [this](const Term& name) {
    const Tenure* tenure = tenure_of(name);
    return tenure != nullptr && !tenure->leaves_at;
  };
  return list_of_names(is_here, artifacts);
}

Term Concierge::all_names() {
  const memory::Ceiling lifted(memory::unlimited);
  return tape_.noted("names", Term::nil(),
                     list_of_names([](const Term& /*name*/) { return true; }, false));
}

Term Concierge::providers(const std::string& service) {
  return tape_.noted("providers", Term::string(service), register_.providers(service));
}

bool Concierge::exists(const Term& name) {
  if (residents_.seat_of(name) != no_agent) return true;
  const bool is_known = is_plain_name(name) && register_.exists(name);
  tape_.noted("exists", name, is_known ? words.true_atom : words.false_atom);
  return is_known;
}

void Concierge::post(const Term& sender, const Term& receiver, Message&& message) {
  postings.push_back({sender, {receiver, std::move(message)}});
  system_.outbox.awaits_outside = true;
}

void Concierge::petition(const Term& petitioner, Petition petition) {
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
Term Concierge::spare_name(const Term& asker, const Term& stem) {
  Tenure& tenure = *tenure_of(asker);
  for (;;) {
    Term name = Term::atom(fmt::format("{}_{}_{}", stem.name(), tenure.partition, ++tenure.serial));
    if (register_.exists(name)) continue;
    tape_.note(Tape::Entry::SpareName, name.name());
    return name;
  }
}

}  // namespace tenet::cluster
