// What reaches the agents here: mail, and the news of the log.
#include <fmt/format.h>

#include "cluster/concierge.hpp"
#include "mind/restore.hpp"
#include "runtime/runtime.hpp"
#include "society/vocabulary.hpp"
#include "term/collection.hpp"

namespace tenet::cluster {
namespace {

// Before a parked birth. A letter begins with a bracket.
constexpr char birth_mark = '+';

}  // namespace

void Concierge::deliver_to_seat(Letter&& letter) {
  const Term receiver = letter.receiver;
  residents_.deliver(std::move(letter));
  if (residents_.backlog_of(receiver) > max_backlog) crowded_.insert(receiver);
}

bool Concierge::deliver(Tenure& tenure, Letter& letter) {
  if (letter.receiver) {
    if (!system_.has_agent(letter.receiver)) return false;
    deliver_to_seat({letter.receiver, std::move(letter.message)});
    return true;
  }
  std::vector<Term> names = register_.names_in(tenure.partition);
  std::erase_if(names, [&](const Term& name) {
    return name.identical(letter.message.sender()) || is_artifact(name);
  });
  summon_all(names);
  for (const Term& name : names) {
    Message copy = letter.message;
    if ((copy.content.flags() & Term::Mutable) != 0)
      copy.content = CollectionCopier()(copy.content);
    if (residents_.seat_of(name) != no_agent) deliver_to_seat({name, std::move(copy)});
  }
  return true;
}

void Concierge::give_up_on(Tenure& tenure, Letter& letter) {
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

void Concierge::park(Tenure& tenure, std::string line) {
  tenure.changes.push_back({durable::Change::Kind::Put,
                            &tables().parked,
                            {std::int64_t{tenure.partition}, ++tenure.serial, std::move(line)}});
}

void Concierge::deliver_parked(Tenure& tenure) {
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

void Concierge::note_crowded() {
  for (auto& [partition, tenure] : tenures_) tenure.crowded.clear();
  std::erase_if(crowded_,
                [this](const Term& name) { return residents_.backlog_of(name) <= max_backlog; });
  for (const Term& name : crowded_)
    tenure_of(name)->crowded += fmt::format("{}:{} ", durable::hex(durable::digest(name.name())),
                                            residents_.backlog_of(name));
}

void Concierge::summon_watchers(std::span<const Term> keys) {
  std::set<std::string> patterns;
  for (const Term& key : keys)
    if (system_.shared.has(key.functor())) add_patterns_for(key, patterns);
  if (patterns.empty()) return;
  // On one machine they would have been there from the beginning.
  for (auto& [partition, tenure] : tenures_)
    while (tenure.listeners_to_start > 0) start_some(tenure);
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

void Concierge::hear(const Item& item, std::int64_t version) {
  using enum Item::Kind;
  if (item.kind == Write || item.kind == Touch) return hear_change(item, version);
  Tenure* tenure = item.agent ? tenure_of(item.agent) : nullptr;
  if (tenure == nullptr || tenure->heard >= version) return;
  if (item.kind == Create) return hear_birth(*tenure, item);
  if (item.kind == Kill) return hear_death(item);
  if ((item.kind == Swap || item.kind == Introduce) && system_.has_agent(item.agent))
    residents_.tell(item);
}

void Concierge::hear_change(Item item, std::int64_t version) {
  if (!system_.shared.has(item.key.functor())) return;
  const Term writer = item.agent;
  SharedBeliefs::Names audience = system_.shared.audience(item.key);
  if (item.after.status == Record::Status::Fresh && item.after.origin.how == Origin::How::Initial)
    for (const Term& name : system_.shared.initial_events.value()[item.after.fact])
      audience.erase(name);
  for (const Term& name : audience) {
    if (residents_.seat_of(name) == no_agent || tenure_of(name)->heard >= version ||
        name.identical(writer))
      continue;
    item.agent = name;
    residents_.tell(item);
  }
}

void Concierge::hear_birth(Tenure& tenure, Item item) {
  const std::string name(item.agent.name());
  if (residents_.create(item)) return void(unborn_.erase(name));
  unborn_.insert(name);
  Items birth{std::move(item)};
  park(tenure, birth_mark + pack(birth));
}

void Concierge::hear_death(const Item& item) {
  const Restore hearing(is_hearing_death_, true);
  if (system_.has_agent(item.agent)) return residents_.tell(item);
  if (item.delay_ms > 0) return;
  residents_.image.erase_rows(item.agent);
  departed_.emplace(item.agent.name());
}

}  // namespace tenet::cluster
