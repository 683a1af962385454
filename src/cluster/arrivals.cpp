// What reaches the agents here: mail, and the news of the log.
#include <fmt/format.h>

#include "cluster/residents.hpp"
#include "mind/declared/state.hpp"
#include "mind/restore.hpp"
#include "runtime/runtime.hpp"
#include "society/vocabulary.hpp"
#include "term/collection.hpp"
#include "world/desk.hpp"

namespace tenet::cluster {
namespace {

// Before a parked birth. A letter begins with a bracket.
constexpr char birth_mark = '+';

}  // namespace

void Residents::deliver(AgentId id, Message&& message) {
  system_.deliver(no_agent, id, std::move(message));
  const AgentSystem::Seat& seat = system_.seats_[id];
  if (seat.agent->backlog() > max_backlog) crowded_.insert(seat.name);
}

bool Residents::deliver(Tenure& tenure, Letter& letter) {
  if (letter.receiver) {
    const AgentId id = system_.id_of(letter.receiver);
    if (id != no_agent) deliver(id, std::move(letter.message));
    return id != no_agent;
  }
  std::vector<Term> names = register_.names_in(tenure.partition);
  std::erase_if(names, [&](const Term& name) {
    return name.identical(letter.message.sender()) ||
           (system_.mediator != nullptr && is_artifact_name(name));
  });
  summon_all(names);
  for (const Term& name : names) {
    Message copy = letter.message;
    if ((copy.content.flags() & Term::Mutable) != 0)
      copy.content = CollectionCopier()(copy.content);
    if (const AgentId id = seat_of(name); id != no_agent) deliver(id, std::move(copy));
  }
  return true;
}

void Residents::give_up_on(Tenure& tenure, Letter& letter) {
  const std::string name(letter.receiver.name());
  if (unborn_.contains(name) ||
      (letter.is_listed && !register_.has_listed_ended(name) && !departed_.contains(name)))
    return park(tenure, letter.line());
  // Otherwise it has ended, and its mail goes with it. But an operation has a caller who waits.
  const Message& message = letter.message;
  if (system_.mediator == nullptr || message.id == 0) return;
  const society::Vocabulary& v = society::vocabulary();
  if (!message.performative.identical(v.operate)) return;
  const Term why = Term::string("there is no artifact " + name);
  post(letter.receiver, message.sender(),
       {letter.receiver, v.failed, Term::structure(v.failure, {why, Term::nil()}), 0, message.id});
}

void Residents::park(Tenure& tenure, std::string line) {
  tenure.changes.push_back({durable::Change::Kind::Put,
                            &tables().parked,
                            {std::int64_t{tenure.partition}, ++tenure.serial, std::move(line)}});
}

void Residents::deliver_parked(Tenure& tenure) {
  const Values all{std::int64_t{tenure.partition}};
  const Rows rows = databases_.of(tenure.partition).read(tables().parked, all);
  if (!rows.empty())
    tenure.changes.push_back({durable::Change::Kind::Erase, &tables().parked, all});
  for (const Values& row : rows) {
    const std::string_view line = durable::text_in(row[2]);
    if (line.starts_with(birth_mark)) {
      // It may have been killed since, and its name given to another.
      Item birth = unpack_items(line.substr(1)).at(0);
      const Rows now = databases_.first().read(tables().names, {std::string(birth.agent.name())});
      if (!now.empty() && now[0][1] == Value(birth.number)) hear_birth(tenure, std::move(birth));
    } else if (Letter letter = Letter::read(line); !deliver(tenure, letter)) {
      give_up_on(tenure, letter);
    }
  }
}

void Residents::note_crowded() {
  for (auto& [partition, tenure] : tenures_) tenure.crowded.clear();
  std::erase_if(crowded_, [this](const Term& name) { return backlog_of(name) <= max_backlog; });
  for (const Term& name : crowded_)
    tenure_of(name)->crowded +=
        fmt::format("{}:{} ", durable::hex(durable::digest(name.name())), backlog_of(name));
}

void Residents::summon_watchers(std::span<const Term> keys) {
  std::set<std::string> patterns;
  for (const Term& key : keys)
    if (system_.shared.has(key.functor())) add_patterns_for(key, patterns);
  if (patterns.empty()) return;
  const std::string wanted = array_of(std::vector(patterns.begin(), patterns.end()));
  std::vector<Term> names;
  databases_.for_each_with(partitions_in(tenures_), [&](Database& database, auto /*some*/) {
    for (const Values& row :
         database.query("SELECT agent FROM tenet_watches WHERE md5(pattern) = "
                        "ANY(ARRAY(SELECT md5(wanted) FROM unnest($1::text[]) AS wanted))",
                        {wanted}))
      names.push_back(Term::atom(durable::text_in(row[0])));
  });
  summon_all(names);
}

void Residents::hear(const Item& item, std::int64_t version) {
  using enum Item::Kind;
  if (item.kind == Write || item.kind == Touch) return hear_change(item, version);
  Tenure* tenure = item.agent ? tenure_of(item.agent) : nullptr;
  if (tenure == nullptr || tenure->heard >= version) return;
  if (item.kind == Create) return hear_birth(*tenure, item);
  if (item.kind == Kill) return hear_death(item);
  if (item.kind != Swap && item.kind != Introduce) return;
  const AgentId id = system_.id_of(item.agent);
  if (id == no_agent) return;
  if (item.kind == Introduce) return system_.tell_provider(item.agent, item.other, item.text);
  // It has been paused in the middle of its step since it asked.
  system_.present(id).deliberation->swapped = item.other;
  if (item.other) system_.shared.note_swap_won(item.agent);
}

void Residents::hear_change(const Item& item, std::int64_t version) {
  if (!system_.shared.has(item.key.functor())) return;
  for (const Term& name : system_.shared.audience(item.key)) {
    const AgentId id = seat_of(name);
    if (id != no_agent && tenure_of(name)->heard < version && !name.identical(item.agent))
      system_.give(id, SharedBeliefs::Change{{}, item.before, item.after, item.key});
  }
}

void Residents::hear_birth(Tenure& tenure, Item item) {
  const std::string name(item.agent.name());
  Span from{image_.file_at(item.url)};
  if (!from.file && !item.path.empty())
    from.file = std::make_shared<SourceFile>(item.path, item.url, "");
  Desk desk(system_);
  try {
    const auto blueprint = system_.blueprint_for(item.text, from, desk);
    unborn_.erase(name);
    if (seat_of(item.agent) == no_agent) admit(*blueprint, item.agent);
  } catch (const StepError& error) {
    desk.report(
        {.severity = Problem::Severity::Warning,
         .code = "cluster",
         .message = fmt::format("{} cannot be created on this node: {}", name, error.what()),
         .help = "it waits, with its mail, for a node that has its source"});
    unborn_.insert(name);
    Items birth{std::move(item)};
    park(tenure, birth_mark + pack(birth));
  }
}

void Residents::hear_death(const Item& item) {
  const AgentId id = system_.id_of(item.agent);
  const Restore hearing(is_hearing_death_, true);
  if (id != no_agent) return system_.kill(id, item.delay_ms);
  if (item.delay_ms > 0) return;
  image_.erase_rows(item.agent);
  departed_.emplace(item.agent.name());
}

void Residents::stop(const Item& item) {
  system_.stop(item.delay_ms, static_cast<int>(item.number));
}

}  // namespace tenet::cluster
