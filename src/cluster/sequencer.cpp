#include "cluster/sequencer.hpp"

#include <fmt/format.h>

#include <set>

#include "cluster/partition.hpp"
#include "durable/dossier.hpp"
#include "mind/names.hpp"
#include "mind/wording.hpp"
#include "term/bindings.hpp"

namespace tenet::cluster {
namespace {

using Status = Record::Status;

// Leaves room for the rows that a node moves when it files them in an index of its own.
constexpr std::int64_t order_spacing = 1021;

// Both are values already.
bool is_instance(const Term& fact, const Term& pattern) {
  struct NoFunctions final : Functions {
    Term evaluate(const Term& /*call*/) override { return {}; }
  } none;
  Bindings bindings;
  const Term attached = bindings.attach(pattern);
  return bindings.unify(attached, bindings.attach(fact), none);
}

bool is_same(const Record& a, const Record& b) {
  return a.status == b.status && (a.status == Status::Nothing || a.fact == b.fact);
}

// One entry of the log, within its transaction.
class Sitting {
 public:
  Sitting(Databases& databases, const Register& names)
      : databases_(databases), database_(databases.first()), register_(names) {}

  void hold(std::span<const Proposal> proposals) {
    database_.take_turn();
    for (const Values& row : database_.query(
             "SELECT version, additions FROM tenet_log ORDER BY version DESC LIMIT 1")) {
      version_ = durable::integer_in(row[0]);
      additions_ = durable::integer_in(row[1]);
    }
    read_facts(proposals);
    for (const Proposal& proposal : proposals)
      if (is_new(proposal))
        for (const Item& item : proposal.items) decide(item);
    write_facts();
    if (!entry_.empty()) database_.put(tables().log, {version_ + 1, additions_, pack(entry_)});
  }

 private:
  struct Slot {
    SharedFact fact;
    std::optional<std::size_t> item;  // Of its net change, in the entry.
  };

  bool is_new(const Proposal& proposal) {
    return proposal.number == 0 ||
           !database_
                .query(
                    "INSERT INTO tenet_proposed VALUES ($1, $2) ON CONFLICT (part) DO UPDATE SET "
                    "number = $2 WHERE tenet_proposed.number < $2 RETURNING 1",
                    {std::int64_t{proposal.partition}, proposal.number})
                .empty();
  }

  void read_facts(std::span<const Proposal> proposals) {
    std::set<std::string> keys;
    std::set<std::int64_t> predicates;
    for (const Proposal& proposal : proposals) {
      for (const Item& item : proposal.items) {
        for (const Term* key : {&item.key, &item.other_key})
          if (*key) keys.insert(durable::key_for(*key));
        if (item.kind == Item::Kind::Swap && !item.other_key)
          predicates.insert(predicate_id(item.key.functor()));
      }
    }
    const auto keep = [this](const Rows& rows) {
      for (const Values& row : rows)
        facts_[durable::text_in(row[0])].fact = SharedFact::read(durable::text_in(row[3]));
    };
    keep(database_.read_each(tables().shared, std::vector(keys.begin(), keys.end())));
    for (const std::int64_t predicate : predicates)
      keep(database_.query("SELECT * FROM tenet_shared WHERE predicate = $1", {predicate}));
  }

  void write_facts() {
    for (auto& [key, slot] : facts_) {
      SharedFact& fact = slot.fact;
      if (!slot.item) continue;
      if (fact.record.status == Status::Nothing) {
        database_.erase(tables().shared, {key});
      } else {
        database_.put(tables().shared, {key, predicate_id(fact.key.functor()),
                                        fact.record.status == Status::Fresh
                                            ? Value(durable::as_utf8(readable(fact.record.fact)))
                                            : Value(),
                                        fact.line()});
      }
    }
  }

  Slot& slot_for(const Term& key) { return facts_[durable::key_for(key)]; }

  void decide(const Item& item) {
    using enum Item::Kind;
    switch (item.kind) {
      case Write:
        return write(item);
      case Swap:
        return swap(item);
      case Expire:
        return expire(item);
      case Create:
        return create(item);
      case Kill:
        return kill(item);
      case Offer:
      case Subscribe:
        return enrol(item);
      case Withdraw:
        database_.erase(durable::schema().services, service_row(item, "provider"));
        break;
      case Touch:
      case Stop:
      case Introduce:
      case Initial:
        break;
    }
    entry_.push_back(item);
  }

  void change(const Term& key, const Record& after, const Term& writer, bool at_end) {
    Slot& slot = slot_for(key);
    if (!slot.item) {
      slot.item = entry_.size();
      entry_.push_back({.key = key, .before = slot.fact.record});
    }
    Item& net = entry_[*slot.item];
    net.agent = writer;
    net.after = after;
    if (after.status != slot.fact.record.status && after.status != Status::Nothing)
      net.number = slot.fact.order = ++additions_ * (at_end ? order_spacing : -order_spacing);
    slot.fact.key = key;
    slot.fact.record = after;
  }

  void write(const Item& item) {
    const Slot& slot = slot_for(item.key);
    if (item.after.origin.how == Origin::How::Initial && item.after.status == Status::Fresh) {
      const std::string key = durable::key_for(item.after.fact);
      if (!database_.read(tables().initials, {key}).empty()) return;
      database_.put(tables().initials, {key, durable::notation_of(item.after.fact)});
      entry_.push_back(
          {.kind = Item::Kind::Initial, .other = item.after.fact, .other_key = item.key});
    }
    // That a refresh found nothing must not undo what another node has found meanwhile.
    if (item.after.status == Status::Absent && slot.fact.record.status == Status::Fresh) return;
    // A writer that has been overtaken hears of the other's change, and so must of its own too.
    const bool is_informed = slot.item ? static_cast<bool>(entry_[*slot.item].agent)
                                       : is_same(slot.fact.record, item.before);
    change(item.key, item.after, is_informed ? item.agent : Term(), item.number > 0);
  }

  void expire(const Item& item) {
    Record record = slot_for(item.key).fact.record;
    if (record.status != item.before.status || record.observed != item.before.observed) return;
    record.status = item.after.status;
    record.origin = item.after.origin;
    change(item.key, record, {}, false);
  }

  const SharedFact* first_match(const Item& item) {
    const auto matches = [&](const SharedFact& fact) {
      return fact.record.status == Status::Fresh && is_instance(fact.record.fact, item.other);
    };
    if (item.other_key)
      return matches(slot_for(item.other_key).fact) ? &slot_for(item.other_key).fact : nullptr;
    const SharedFact* first = nullptr;
    for (const auto& [key, slot] : facts_)
      if ((first == nullptr || slot.fact.order < first->order) && matches(slot.fact))
        first = &slot.fact;
    return first;
  }

  void swap(const Item& item) {
    Term replaced;
    if (item.other.identical(names.none)) {
      if (slot_for(item.key).fact.record.status != Status::Fresh) replaced = names.none;
    } else if (const SharedFact* match = first_match(item)) {
      replaced = match->record.fact;
      if (const Term key = match->key; key != item.key)
        change(key, {.fact = replaced, .origin = item.after.origin}, {}, false);
    }
    Item answer{.kind = Item::Kind::Swap, .agent = item.agent, .other = replaced};
    if (replaced) {
      answer.before = slot_for(item.key).fact.record;
      answer.after = item.after;
      change(item.key, item.after, {}, false);
    }
    entry_.push_back(std::move(answer));
  }

  struct Standing {
    bool is_alive;
    bool is_listed;
  };

  Standing standing_of(const std::string& name) {
    const bool is_listed = register_.listing(name) != nullptr;
    for (const Values& row : database_.read(tables().names, {name}))
      return {row[1] != Value(0), is_listed || row[2] != Value(0)};
    // Another edition of the project may list it.
    const auto is_stored_as_listed = [&] {
      const Rows rows = databases_.of(partition_of(name, databases_.partitions))
                            .read(durable::schema().agents, {name});
      return !rows.empty() && rows[0][3] != Value(0);
    };
    return is_listed || is_stored_as_listed() ? Standing{true, true} : Standing{false, false};
  }

  void create(Item item) {
    const std::string stem(item.agent.name());
    std::string name = stem;
    Standing standing = standing_of(name);
    // After a few it leaps, so that many agents of one name are not all tried each time.
    for (std::int64_t suffix = 1; standing.is_alive; standing = standing_of(name)) {
      name = fmt::format("{}_{}", stem, suffix);
      suffix = suffix < 16 ? suffix + 1 : std::max(suffix + 1, additions_);
    }
    item.agent = Term::atom(name);
    item.is_listed = standing.is_listed;
    item.number = ++additions_;
    database_.put(tables().names, {name, item.number, std::int64_t{item.is_listed}});
    entry_.push_back(std::move(item));
  }

  void kill(Item item) {
    const std::string name(item.agent.name());
    const Standing standing = standing_of(name);
    if (!standing.is_alive) return;
    item.is_listed = standing.is_listed;
    if (!(item.delay_ms > 0)) {
      item.is_listed ? database_.put(tables().names, {name, 0, 1})
                     : database_.erase(tables().names, {name});
      database_.erase(durable::schema().services, {name});
    }
    entry_.push_back(std::move(item));
  }

  static Values service_row(const Item& item, const char* role) {
    return {std::string(item.agent.name()), role, durable::notation_of(Term::string(item.text))};
  }

  void enrol(const Item& item) {
    const bool provides = item.kind == Item::Kind::Offer;
    const Table& services = durable::schema().services;
    const Values row = service_row(item, provides ? "provider" : "subscriber");
    if (!standing_of(std::string(item.agent.name())).is_alive ||
        (provides && !database_.read(services, row).empty()))
      return;
    database_.put(services, row);
    if (provides) entry_.push_back(item);
    for (const Term& other :
         agents_of_service(database_, item.text, provides ? "subscriber" : "provider"))
      entry_.push_back({.kind = Item::Kind::Introduce,
                        .agent = provides ? other : item.agent,
                        .other = provides ? item.agent : other,
                        .text = item.text});
  }

  Databases& databases_;
  Database& database_;
  const Register& register_;
  std::int64_t version_ = 0;
  std::int64_t additions_ = 0;
  std::map<std::string, Slot> facts_;
  Items entry_;
};

}  // namespace

std::int64_t predicate_id(const Term& functor) {
  return static_cast<std::int64_t>(durable::digest(durable::notation_of(functor)) >> 1);
}

void append_to_log(Databases& databases, const Register& names,
                   std::span<const Proposal> proposals) {
  databases.first().transact([&] { Sitting(databases, names).hold(proposals); });
}

}  // namespace tenet::cluster
