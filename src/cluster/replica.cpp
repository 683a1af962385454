#include "cluster/replica.hpp"

#include <fmt/format.h>

#include "cluster/sequencer.hpp"
#include "durable/edits.hpp"
#include "durable/world_image.hpp"
#include "mind/names.hpp"

namespace tenet::cluster {
namespace {

constexpr std::size_t max_expiries_at_once = 4096;
// A change is looked up under every subset of them.
constexpr std::ptrdiff_t max_key_arguments = 10;

std::optional<std::string> misfit_of(const SharedFact& stored, const Ledger& ledger) {
  const Term& fact = stored.record.fact;
  if (ledger.key_of(fact.args()) != stored.key) return "it was stored under another key";
  const std::vector<Parameter>& parameters = ledger.declaration().parameters;
  for (std::size_t i = 0; i < parameters.size(); ++i)
    if (stored.record.status != Record::Status::Absent)
      if (auto mismatch = find_mismatch(fact.functor(), parameters[i], fact[i])) return mismatch;
  return std::nullopt;
}

}  // namespace

void Replica::load(Problems& problems) {
  if (!shared_.empty() && !std::exchange(has_initials_, true))
    for (const Values& row : read_(tables().initials, {}))
      shared_.is_new_initial(durable::read_term(durable::text_in(row[1])));
  for (const Term& functor : shared_.functors())
    if (!loaded_at_.contains(functor))
      glimpsed_ = std::max(glimpsed_, loaded_at_[functor] = load(functor, problems));
}

std::int64_t Replica::load(const Term& functor, Problems& problems) {
  Ledger& ledger = shared_.ledger(functor);
  const BeliefDeclaration& declaration = ledger.declaration();
  if (std::ranges::count(declaration.is_key, true) > max_key_arguments)
    problems.push_back(
        {.code = "cluster",
         .span = declaration.span,
         .message = fmt::format("on a cluster, the key of a shared belief has at most {} arguments",
                                max_key_arguments)});

  const Rows rows = read_(tables().shared, {predicate_id(functor)});
  const std::int64_t version = durable::integer_in(rows.at(0)[1]);
  std::vector<SharedFact> facts;
  durable::Misfits misfits;
  for (const Values& row : std::span(rows).subspan(1)) {
    SharedFact fact = SharedFact::read(durable::text_in(row[3]));
    const auto why = misfit_of(fact, ledger);
    why ? misfits.add(declaration, "", readable(fact.record.fact), *why)
        : facts.push_back(std::move(fact));
  }
  problems.insert(problems.end(), misfits.problems.begin(), misfits.problems.end());

  // With the same places as on every other node, so that a loop over them can move.
  std::ranges::sort(facts, {}, &SharedFact::order);
  for (auto& [key, record, order] : facts) {
    BeliefTable& table = ledger.edit(shared_.beliefs, record.status);
    const auto counts = table.additions();
    record.row = table.add(record.fact.args(), record.fact.annotations(), true);
    table.set_order(record.row, order);
    table.set_additions({std::max(counts[0], std::abs(order)), counts[1]});
  }
  std::ranges::sort(facts, {}, [](const SharedFact& fact) { return fact.record.observed; });
  for (std::int64_t turn = 0; const SharedFact& fact : facts) ledger.restore(fact.record, ++turn);
  return version;
}

void Replica::clear() {
  Items unwanted;
  take_proposals(unwanted);
  for (const Term& functor : shared_.functors()) {
    Ledger& ledger = shared_.ledger(functor);
    ledger.refreshes = {};
    for (const auto status : {Record::Status::Fresh, Record::Status::Stale, Record::Status::Absent})
      for (const BeliefTable* table = nullptr;
           (table = ledger.table(shared_.beliefs, status)) != nullptr && table->size() > 0;)
        ledger.put(shared_.beliefs, ledger.record_at(*table, status, table->first()), {});
  }
  shared_.initial_facts = {};
  has_initials_ = false;
  loaded_at_.clear();
}

bool Replica::apply(const Item& item, std::int64_t version) {
  // Even of a predicate that no agent here has declared yet.
  if (item.kind == Item::Kind::Initial && item.other && item.other_key) {
    shared_.settle_initial(item.other, item.other_key);
    return true;
  }
  if (item.kind != Item::Kind::Write) return false;
  const auto loaded = loaded_at_.find(item.key.functor());
  if (loaded == loaded_at_.end() || loaded->second >= version) return false;
  shared_.take_back_writes();
  Ledger& ledger = shared_.ledger(item.key.functor());
  const Record before = ledger.find(shared_.beliefs, item.key.args());
  if (item.number == 0 || item.after.status == Record::Status::Nothing) {
    ledger.put(shared_.beliefs, before, item.after);
    return true;
  }
  ledger.put(shared_.beliefs, before, {});
  BeliefTable& table = ledger.edit(shared_.beliefs, item.after.status);
  const auto counts = table.additions();
  table.set_additions({std::abs(item.number) - 1, counts[1]});
  ledger.put(shared_.beliefs, {}, item.after, item.number > 0);
  return true;
}

void Replica::take_proposals(Items& items) {
  for (auto& [change, at_end] : shared_.take_writes())
    items.push_back({.kind = change.after.fact ? Item::Kind::Write : Item::Kind::Touch,
                     .agent = change.writer,
                     .key = change.key,
                     .before = change.before,
                     .after = change.after,
                     .number = at_end ? 1 : 0});
  for (const auto& [agent, expected, replacement] : shared_.take_swaps()) {
    const Ledger& ledger = shared_.ledger(replacement.fact.functor());
    const Term key = ledger.key_of(replacement.fact.args());
    const Term expected_key = expected.identical(names.none) ? key
                              : ledger.has_bound_key(expected.args())
                                  ? ledger.key_of(expected.args())
                                  : Term();
    items.push_back({.kind = Item::Kind::Swap,
                     .agent = agent,
                     .key = key,
                     .other = expected,
                     .other_key = expected_key,
                     .after = replacement});
  }
}

Items Replica::expiries(Time now) {
  Items items;
  for (const auto& [functor, version] : loaded_at_) {
    const Ledger& ledger = shared_.ledger(functor);
    for (const auto& [before, after] : ledger.expiries(shared_.beliefs, now, max_expiries_at_once))
      items.push_back({.kind = Item::Kind::Expire,
                       .key = ledger.key_of(before.fact.args()),
                       .before = before,
                       .after = after});
  }
  return items;
}

void add_patterns_for(const Term& key, std::set<std::string>& patterns) {
  patterns.insert(durable::WorldImage::listening_mark + durable::notation_of(key.functor()));
  const Positions all = (key.flags() & Term::Mutable) == 0 ? closed_positions(key.args()) : 0;
  for (Positions some = all;; some = (some - 1) & all) {
    patterns.insert(durable::notation_of(Topic{.bound = some}.pattern(key.functor(), key.args())));
    if (some == 0) return;
  }
}

}  // namespace tenet::cluster
