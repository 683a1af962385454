// What the node does between two batches of rounds.
#include "cluster/steward.hpp"

#include "durable/damage.hpp"
#include "runtime/diagnostics.hpp"
#include "runtime/runtime.hpp"

namespace tenet::cluster {
namespace {

using namespace std::chrono_literals;

// At the log, in case its news got lost, and at what has become of the mail.
constexpr auto between_looks = 40ms;
constexpr auto between_sweeps = 1s;
// An agent gets its seat so long before its timer is due.
constexpr Time wake_ahead = 2'500'000;
// For the actions in flight of a partition that is leaving.
constexpr auto grace = 2s;

}  // namespace

std::shared_ptr<Node> Node::attach(World& world, Fabric& fabric, const NodeSettings& settings) {
  Runtime& runtime = runtime_of(world);
  if (!runtime.system.clock.is_real) throw_usage_error("a cluster runs on the real clock");
  if (settings.state.is_fresh)
    throw_usage_error("a node cannot start a cluster afresh",
                      "stop every node, and name another schema with ?schema=NAME");
  if (!settings.state.syncs)
    throw_usage_error(
        "a cluster cannot do without syncing, since nodes act on each other's commits",
        "take `sync = false` out of [store]");
  auto steward = std::make_shared<Steward>(runtime, fabric, settings);
  runtime.entrust(steward);
  return steward;
}

Steward::Steward(Runtime& runtime, Fabric& fabric, const NodeSettings& settings)
    : runtime_(runtime),
      system_(runtime.system),
      fabric_(fabric),
      options_(settings.state),
      databases_(settings.stores, settings.partitions, system_.clock.now,
                 [this](const std::string& database, const std::function<void()>& attempt) {
                   patiently(database, attempt);
                 }),
      concierge_(runtime, databases_, tenures_, register_, Tape(settings.record),
                 [this](std::int64_t edition) { editions_.add(edition); }),
      gazette_(system_, databases_, tenures_, register_, concierge_),
      post_(
          databases_, fabric, tenures_,
          [this](Tenure& tenure, std::string_view letters) {
            while (!letters.empty())
              arrived_.emplace_back(tenure.partition, Letter::read(take_field(letters, '\n')));
          },
          [this](std::int64_t version) { gazette_.catch_up_to(version); }) {
  runtime.notes.put("run", databases_.id);
}

void Steward::patiently(const std::string& database, const std::function<void()>& attempt) {
  bool is_waiting = false;
  const Report report = [&](const Diagnostic& diagnostic) {
    is_waiting = !is_waiting;
    fabric_.report(is_waiting ? diagnostic.message : "");
    runtime_.on_diagnostic(diagnostic);
  };
  wait_out(database, report, runtime_.is_interrupted(), attempt);
}

// After an error, memory may hold what the store does not.
void Steward::guarded(const std::function<void()>& work) {
  if (is_spoilt_) throw_store_error("this node has failed to load or to commit, and cannot go on");
  try {
    work();
  } catch (const durable::Damage& damage) {
    spoil();
    throw_store_error(std::string("the cluster's store is damaged: ") + damage.what());
  } catch (...) {
    spoil();
    throw;
  }
}

void Steward::join() {
  if (runtime_.habitat)
    throw_usage_error("an environment lives in one process, and cannot be part of a cluster",
                      "reach the outside through declared actions and the API");
  if (!system_.loader().host_artifacts.empty())
    throw_usage_error("an artifact that is a program cannot be part of a cluster",
                      "write it in AgentSpeak, or reach it through declared actions");
  runtime_.awaits_input = true;
  fabric_.listen("log", [this](const std::string& /*nothing*/) {
    tell([](News& news) { news.has_log_grown = true; });
  });
  has_joined_ = true;
  fabric_.join(*this, databases_.id);
}

bool Steward::is_here(Partition partition) const {
  const auto found = tenures_.find(partition);
  return found != tenures_.end() && !found->second.leaves_at;
}

void Steward::catch_up() {
  if (has_joined_) guarded([this] { gazette_.catch_up(); });
}

std::vector<std::string> Steward::agents_with_actions() {
  std::vector<std::string> found;
  databases_.for_each_with(partitions_in(tenures_), [&](Database& database, auto /*some*/) {
    for (const Values& row : database.query("SELECT DISTINCT agent FROM tenet_actions"))
      if (const std::string& name = durable::text_in(row[0]);
          is_here(partition_of(name, databases_.partitions)))
        found.push_back(name);
  });
  return found;
}

std::vector<std::string> Steward::agents_of_each_program(std::size_t count) {
  std::set<std::string> found;
  databases_.for_each_with(partitions_in(tenures_), [&](Database& database, auto some) {
    for (const Values& row : database.query(
             "SELECT agent FROM tenet_programs, LATERAL (SELECT agent FROM tenet_agents WHERE "
             "seat = ANY($1) AND program = id LIMIT $2) AS few",
             {array_of(some), static_cast<std::int64_t>(count)}))
      found.insert(durable::text_in(row[0]));
  });
  // The store may not have these yet.
  for (const Term& name : concierge_.residents().seated()) found.emplace(name.name());
  for (const auto& [partition, tenure] : tenures_)
    found.insert(tenure.to_start.begin(), tenure.to_start.end());
  std::erase_if(found, [this](const std::string& name) {
    return !is_here(partition_of(name, databases_.partitions)) ||
           concierge_.is_artifact(Term::atom(name));
  });
  return {found.begin(), found.end()};
}

void Steward::tell(const std::function<void(News&)>& add) {
  const std::scoped_lock lock(mutex_);
  add(news_);
  if (!has_news_.exchange(true)) wake();
}

void Steward::wake() {
  runtime_.post([](Runtime& /*woken*/) {});
}

void Steward::gained(Partition partition, Token token) {
  tell([&](News& news) { news.gained[partition] = token; });
}

// The sender keeps the mail until it is committed here, so the server need not.
void Steward::received(Delivery delivery) {
  tell([&](News& news) {
    news.batches.push_back(std::move(delivery.bytes));
    news.receipts.push_back(std::move(delivery.receipt));
  });
}

void Steward::hand_over(Partition partition, Token token) {
  tell([&](News& news) { news.ending.push_back({partition, token}); });
}

// Until another node fences this one out, what it commits is still good.
void Steward::lost(Partition partition, Token token) { hand_over(partition, token); }

void Steward::warn(std::string message) {
  tell([&](News& news) { news.warnings.push_back(std::move(message)); });
}

void Steward::turned_away() {
  tell([](News& news) { news.is_turned_away = true; });
}

void Steward::take_news() {
  std::unique_lock lock(mutex_);
  News news = std::exchange(news_, {});
  has_news_ = false;
  lock.unlock();

  if (news.is_turned_away)
    throw_store_error(
        "the nodes of this cluster have another store than " + databases_.first().name(),
        "give every node the same --state URLs, or add ?name=NAME to the cluster's URL for a new "
        "one");
  for (std::string& message : news.warnings)
    runtime_.accept({{.severity = Problem::Severity::Warning,
                      .code = "cluster",
                      .message = std::move(message)}});
  for (const auto& [partition, token] : news.gained) waiting_leases_[partition] = token;
  for (const auto& [partition, token] : news.ending) {
    if (const auto waiting = waiting_leases_.find(partition);
        waiting != waiting_leases_.end() && waiting->second == token) {
      waiting_leases_.erase(waiting);
      fabric_.release(partition, token);
    } else if (is_here(partition) && tenures_.at(partition).lease == token) {
      tenures_.at(partition).leaves_at = Steady::now() + grace;
    }
  }
  take_up_waiting();
  if (news.has_log_grown) gazette_.catch_up();
  for (const std::string& batch : news.batches) post_.receive(batch);
  for (const std::string& receipt : news.receipts) fabric_.acknowledge(receipt);
  deliver_parcels();
}

bool Steward::prepare() {
  if (!has_joined_) return false;
  guarded([this] {
    route_postings();
    if (has_news_ || !waiting_leases_.empty()) take_news();
    do_chores();
    bench();
  });
  return false;
}

void Steward::do_chores() {
  const Steady::time_point now = Steady::now();
  if (now >= next_look_) {
    gazette_.catch_up();
    post_.follow_up();
    next_look_ = Steady::now() + between_looks;
  }
  if (now >= next_sweep_) {
    sweep();
    next_sweep_ = Steady::now() + between_sweeps;
  }
  std::erase_if(waking_, [this](Partition partition) {
    if (!is_here(partition)) return true;
    Tenure& tenure = tenures_.at(partition);
    const bool has_woken_all = concierge_.wake(tenure, system_.clock.now + wake_ahead);
    if (has_woken_all) concierge_.start_some(tenure);
    if (tenure.to_start.empty()) tenure.roster = register_.digest();
    return has_woken_all && tenure.to_start.empty();
  });
  if (!waking_.empty()) wake();
}

void Steward::sweep() {
  editions_.renew();
  if (editions_.has_outlived_newer()) fabric_.resume();
  writes_all_rows_ = true;
  waking_.merge(concierge_.with_alarms(system_.clock.now + wake_ahead));
  databases_.for_each_with(partitions_in(tenures_), [&](Database& database, auto some) {
    database.query(
        "DELETE FROM tenet_partition_notes WHERE ctid = ANY(ARRAY(SELECT ctid FROM "
        "tenet_partition_notes WHERE part = ANY($1) AND expires <= $2 LIMIT 20000 "
        "FOR UPDATE SKIP LOCKED))",
        {array_of(some), system_.clock.now});
  });
  if (is_here(0)) gazette_.trim();
}

bool Steward::admits_rounds() {
  guarded([this] {
    route_postings();
    gazette_.catch_up_to(0);
    bench();
  });
  return !gazette_.has_proposals() && !gazette_.is_outrun();
}

bool Steward::is_due() const {
  const bool has_mail = post_.has_drafts() || !concierge_.postings.empty();
  return gazette_.has_proposals() || gazette_.is_outrun() || pace_.is_due() ||
         (has_mail && Steady::now() >= mail_due_at_);
}

void Steward::close() {
  if (!has_joined_) return;
  fabric_.retire();
  guarded([this] {
    writes_all_rows_ = true;
    if (write(false)) gazette_.append();
    give_up_all();
  });
  has_joined_ = false;
  const std::scoped_lock lock(mutex_);
  waiting_leases_.merge(news_.gained);
  for (const auto& [partition, token] : waiting_leases_) fabric_.release(partition, token);
}

Notes* Steward::notes_of(std::string_view agent) {
  const auto found = tenures_.find(partition_of(agent, databases_.partitions));
  return found != tenures_.end() ? &found->second.notes : nullptr;
}

std::optional<std::string> Steward::common_note(const std::string& name) {
  const Rows rows = databases_.first().read(durable::schema().notes, {name});
  return rows.empty() ? "" : durable::text_in(rows[0][1]);
}

bool Steward::revise_common_note(const std::string& name, const Revision& revise) {
  Database& database = databases_.first();
  database.transact([&] {
    database.take_turn();
    database.put(durable::schema().notes, {name, revise(*common_note(name)), {}});
  });
  return true;
}

}  // namespace tenet::cluster
