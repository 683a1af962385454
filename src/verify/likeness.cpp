#include "verify/likeness.hpp"

#include <algorithm>

#include "durable/choice_rows.hpp"

namespace tenet::verify {
namespace {

using durable::Form;
using durable::Scribe;
using durable::TermWriter;
using Use = Fate::Use;

// Twice either, which is how messages are numbered, is still below any time.
constexpr std::int64_t first_serial = 0x8D3A'57C1'0000;
constexpr std::int64_t first_intention = 0x9B61'E4F7'0000;
constexpr std::uint32_t first_unknown = 1U << 30;
constexpr Time earliest_time = 900'000'000'000'000;
// An interruption counts only if it follows the last at once.
constexpr Time long_ago = 1'000'000;

constexpr std::size_t max_known_tables = 4096;

enum Counter : std::uint8_t { Ids, Unknowns, Watches, Nodes };

bool ages(const BeliefDeclaration& declaration, Record::Status status) {
  return declaration.forget_after || (declaration.stale_after && status != Record::Status::Stale);
}

}  // namespace

void start_counters_apart(Agent& prototype, Uses shown) {
  prototype.unknowns = first_unknown;
  if (shown.has(Use::Id)) return;
  prototype.serials = first_serial;
  prototype.intentions_made = first_intention;
}

Likeness::Likeness(Uses shown, Time now) : shown_(shown), now_(now), form_(&dossier_.pieces, this) {
  form_.writer().out.text = "[";
}

bool Likeness::shows(std::string_view field) {
  field_before_ = std::exchange(field_, field);
  if (field == "serials" || field == "intentions_made") return shown_.has(Use::Id);
  if (field == "since") return !hides_since_;
  // `add_place` stands for these three.
  if (field == "after") return field_before_ != "lookahead";
  if (field == "next") return field_before_ != "after";
  static constexpr std::array<std::string_view, 9> hidden{
      "next_open", "random", "nodes_made", "free_slots", "requested_at",
      "entry",     "cause",  "latest",     "traced"};
  return std::ranges::find(hidden, field) == hidden.end();
}

bool Likeness::write(std::int64_t integer, TermWriter& writer) {
  if (field_ == "unknowns" || field_ == "awaited_at") {
    write_rank(Unknowns, integer, writer);
  } else if (field_ == "n" && (field_before_ == "on" || field_before_ == "parent")) {
    write_rank(field_before_ == "on" ? Watches : Nodes, integer, writer);
  } else if (std::abs(integer) >= earliest_time && std::abs(integer) != never) {
    Time ahead = std::abs(integer) - now_;
    if (field_ == "interrupted_at") ahead = std::max(ahead, -long_ago);
    if (field_ == "retry_at") ahead = std::max<Time>(ahead, 0);
    writer.out.text += integer < 0 ? "-@" : "@";
    writer.write_number(static_cast<double>(ahead));
  } else {
    return write_id(integer, writer);
  }
  return true;
}

// The engine puts an id in a term only as the whole of it, or as an argument.
bool Likeness::write(const Term& term, TermWriter& writer) {
  const auto holds_id = [this](const Term& part) {
    const bool is_in_range =
        part.is_number() && part.number() >= first_serial && part.number() < earliest_time;
    if (!is_in_range) return false;
    const auto integer = static_cast<std::int64_t>(part.number());
    return static_cast<double>(integer) == part.number() && (is_id(integer) || is_id(integer / 2));
  };
  if (holds_id(term)) return write_id(static_cast<std::int64_t>(term.number()), writer);
  if (!term.is_structure() || std::ranges::none_of(term.args(), holds_id)) return false;
  writer.write(term.functor());
  for (const Term& part : term.parts()) {
    writer.out.text += '^';
    holds_id(part) ? void(write(part, writer)) : writer.write(part);
  }
  return true;
}

bool Likeness::is_id(std::int64_t integer) const {
  const auto is_from = [&](std::int64_t first, std::uint64_t latest) {
    return integer > first && integer <= static_cast<std::int64_t>(latest);
  };
  return agent_ != nullptr && (is_from(first_serial, agent_->serials) ||
                               is_from(first_intention, agent_->intentions_made));
}

bool Likeness::write_id(std::int64_t integer, TermWriter& writer) {
  const std::int64_t size = std::abs(integer);
  const bool is_doubled = is_id(size / 2);
  if (!is_doubled && !is_id(size)) return false;
  if (integer < 0) writer.out.text += '-';
  if (is_doubled) writer.out.text += size % 2 == 0 ? "2" : "1+2";
  write_rank(Ids, is_doubled ? size / 2 : size, writer);
  return true;
}

// The ranks follow the rest, once all the values are known.
void Likeness::write_rank(std::int64_t counter, std::int64_t value, TermWriter& writer) {
  writer.out.text += '?';
  ranked_.emplace_back(counter, value);
}

std::string Likeness::finish() {
  durable::Passage passage = form_.take();
  std::string& text = passage.text;
  auto sorted = ranked_;
  std::ranges::sort(sorted);
  sorted.erase(std::ranges::unique(sorted).begin(), sorted.end());
  for (const auto& each : ranked_)
    text.append(";").append(
        std::to_string(std::ranges::lower_bound(sorted, each) - sorted.begin()));
  dossier_.pieces.use(passage.pieces);
  dossier_.pieces.settle([&](durable::Digest /*id*/, const std::string& piece) { text += piece; },
                         [](durable::Digest /*id*/) {});
  return std::move(text);
}

void Likeness::add_agent(Mind& mind, Lexicon& lexicon) {
  agent_ = &mind.agent;
  Scribe scribe(mind, dossier_, lexicon.codebook);
  add("name", mind.agent.name);
  auto program = static_cast<durable::Digest>(scribe.edition.id);
  form_.field_if(true, "program", [&] { form_.digest_value(program); });
  scribe.describe_agent(form_);
  add_beliefs(scribe, lexicon);
  add_plans(scribe);
  add_intentions(scribe);
  if (mind.agent.extras) add_extras(scribe);
  if (mind.agent.deliberation) add_deliberation(scribe);
}

void Likeness::add_beliefs(Scribe& scribe, Lexicon& lexicon) {
  const Agent& agent = scribe.agent;
  std::vector<std::pair<Term, const std::shared_ptr<BeliefTable>*>> tables;
  for (const auto& [functor, table] : agent.beliefs.tables())
    if (table->size() > 0 || shown_.has(Use::Listing)) tables.emplace_back(functor, &table);
  if (!shown_.has(Use::Listing))
    std::ranges::sort(tables, {}, [](const auto& each) {
      const Symbol& symbol = each.first.symbol();
      return std::tuple(symbol.name, symbol.arity, symbol.negated,
                        symbol.space ? symbol.space.name() : "");
    });
  for (const auto& [functor, table] : tables) {
    if (shown_.has(Use::Listing)) add("predicate", functor);
    const Id number = number_of(*table, scribe.mind, lexicon);
    number != no_id ? add("table", number + 1) : add_rows(**table, scribe);
  }
}

void Likeness::add_rows(const BeliefTable& table, Scribe& scribe) {
  for (Row row = table.first(); row != no_row; row = table.next(row)) {
    const Term fact = table.literal(row);
    const Rule* rule = table.entry(row).rule;
    has_collections_ |= ((rule != nullptr ? rule->source.term : fact).flags() & Term::Mutable) != 0;
    add("fact", fact);
    form_.field_if(rule != nullptr, "rule", [&] { scribe.write_code(form_, *rule); });
  }
}

Id Likeness::number_of(const std::shared_ptr<BeliefTable>& table, Mind& mind,
                       Lexicon& lexicon) const {
  if (const auto known = lexicon.tables.find(table); known != lexicon.tables.end())
    return known->second;
  Likeness rows(shown_, now_);
  rows.agent_ = agent_;
  Scribe scribe(mind, rows.dossier_, lexicon.codebook);
  rows.add_rows(*table, scribe);
  if (!rows.ranked_.empty() || rows.has_collections_) return no_id;
  if (lexicon.tables.size() == max_known_tables) lexicon.tables.clear();
  return lexicon.tables[table] = lexicon.table_texts.add(rows.finish()).id;
}

void Likeness::add_declared(const BeliefBase& beliefs, const Ledger& ledger, bool has_facts) {
  using Status = Record::Status;
  for (const Status status : {Status::Fresh, Status::Stale, Status::Absent}) {
    const BeliefTable* table = ledger.table(beliefs, status);
    const bool has_times =
        ages(ledger.declaration(), status) || shown_.has(Use::Age) || shown_.has(Use::Reason);
    if (table == nullptr || (has_facts && status == Status::Fresh && !has_times)) continue;
    std::vector<std::pair<std::int64_t, std::size_t>> turns;
    for (Row row = table->first(); row != no_row; row = table->next(row)) {
      add_record(ledger.record_at(*table, status, row), ledger.declaration());
      if (ages(ledger.declaration(), status))
        turns.emplace_back(ledger.turn_of(status, row), turns.size());
    }
    std::ranges::sort(turns);
    for (const auto& [turn, position] : turns) add("expires", position + 1);
  }
  for (auto [key, refreshing] : ledger.refreshes) {
    add("refresh", key);
    durable::describe(form_, refreshing);
  }
}

void Likeness::add_record(const Record& record, const BeliefDeclaration& declaration) {
  add("status", static_cast<int>(record.status) + 1);
  add("fact", record.fact);
  const bool is_asked = shown_.has(Use::Reason);
  if (ages(declaration, record.status) || shown_.has(Use::Age) || is_asked)
    add("observed", record.observed);
  if (!is_asked) return;
  add("how", static_cast<int>(record.origin.how));
  add("from", record.origin.detail);
}

void Likeness::add_change(const SharedBeliefs::Change& change,
                          const BeliefDeclaration& declaration) {
  add("key", change.key);
  add("writer", change.writer);
  add_record(change.before, declaration);
  add_record(change.after, declaration);
}

void Likeness::add_place(const BeliefTable* table, const BeliefTable::Cursor& cursor) {
  if (table == nullptr) return;
  const BeliefTable::Bookmark bookmark = table->bookmark(cursor);
  // Odd at a fact that is still there.
  const auto place_of = [&](std::int64_t order) {
    std::size_t place = 2;
    for (Row row = table->first(); row != no_row; row = table->next(row))
      place += table->entry(row).order < order ? 2 : (table->entry(row).order == order ? 1 : 0);
    return place;
  };
  add("passed", place_of(bookmark.last));
  add("emptied", std::abs(bookmark.last) <= table->additions()[1]);
  for (const std::int64_t next : bookmark.next)
    add("comes_to", next == 0 ? -1
                              : (next == BeliefTable::Bookmark::gone
                                     ? -2
                                     : static_cast<std::int64_t>(place_of(next))));
}

void Likeness::add_plans(Scribe& scribe) {
  const PlanLibrary& library = *scribe.agent.plans;
  if (&library == scribe.edition.plans.get()) return;
  add("labels", library.labels);
  for (const Plan* plan : library.all())
    form_.field_if(true, "plan", [&] { scribe.write_code(form_, *plan); });
}

void Likeness::add_intentions(Scribe& scribe) {
  for (const Box<Intention>& intention : scribe.agent.intentions) {
    if (!intention) continue;
    add("intention", intention->handle + 1);
    // Only a wait that is to give its length depends on when it began.
    const Wait& wait = intention->wait;
    hides_since_ = wait.kind == Wait::Kind::Answer || !wait.result.is_variable();
    scribe.describe(form_, *intention);
    for (const Choice& choice : intention->choices)
      if (choice.kind == Choice::Kind::Beliefs)
        add_place(scribe.agent.beliefs.find(choice.state), choice.cursor);
  }
  hides_since_ = false;
}

void Likeness::add_extras(Scribe& scribe) {
  Extras& extras = *scribe.agent.extras;
  if (extras.pause) add("paused_at", static_cast<int>(*extras.pause));
  for (auto& [due, timer] : extras.timers.unmarked()) {
    TimerKey key = due;
    add("length", timer.length);
    form_.record_if(!Scribe::has_owner(timer), "timer",
                    [&] { scribe.describe(form_, key, timer); });
  }
  for (auto& [id, fork] : extras.forks.unmarked()) {
    add("fork", id);
    scribe.describe(form_, fork);
  }
}

void Likeness::add_deliberation(Scribe& scribe) {
  Deliberation& state = *scribe.agent.deliberation;
  scribe.describe(form_, state);
  if (state.reconsideration) scribe.describe(form_, *state.reconsideration);
  if (state.choices) durable::describe_choices(form_, state);
  for (const Ledger& ledger : state.ledgers) add_declared(scribe.agent.beliefs, ledger, true);
  const auto add_all = [&](std::string_view name, auto& slab, auto is_in_use) {
    for (std::uint32_t index = 0; index < slab.extent(); ++index) {
      if (!std::invoke(is_in_use, slab.items[index])) continue;
      add(name, index + 1);
      scribe.describe(form_, slab.items[index], index);
    }
  };
  add_all("instance", state.instances, &Instance::goal);
  add_all("solution", state.nodes, &ViewNode::values);
  add_all("while", state.monitors, &Monitor::formula);
  for (const auto& [call, facts] : state.yields.unmarked()) {
    add("call", call);
    add("facts", facts);
  }
  for (auto& [id, flight] : state.flights.unmarked()) {
    add("flight", id);
    scribe.describe(form_, flight, id);
  }
}

void Likeness::add_message(const Message& message) {
  add("from", message.sender());
  add("performative", message.performative);
  add("content", message.content);
  add("id", message.id);
  add("reply_to", message.reply_to);
}

}  // namespace tenet::verify
