#include "durable/belief_rows.hpp"

#include <fmt/format.h>

#include "durable/damage.hpp"
#include "durable/shared_table.hpp"

namespace tenet::durable {
namespace {

using Status = Record::Status;

enum BeliefColumn : std::uint8_t { PredicateColumn = 1, StatusColumn, Seq, Fact, Observed, State };

constexpr std::array<std::string_view, 3> status_words{"fresh", "stale", "absent"};
constexpr std::array<std::string_view, 8> how_words{"initial", "plan",    "message", "percept",
                                                    "ensured", "yielded", "refresh", "age"};
// Other programs read facts, so only an enormous one is stored in pieces.
constexpr std::size_t longest_whole_fact = 1 << 20;

Status status_in(const Values& row) {
  const auto* word = std::ranges::find(status_words, text_in(row[StatusColumn]));
  if (word == status_words.end())
    throw Damage("a belief has the status " + text_in(row[StatusColumn]));
  return static_cast<Status>(word - status_words.begin());
}

void describe_record(Form& form, Record& record, std::int64_t& turn) {
  form.choice("how", record.origin.how, how_words);
  form.field("from", record.origin.detail);
  form.field("entry", record.entry);
  form.field("turn", turn);
}

// The status that a row has under today's declaration. Only a declaration can make a fact stale.
Status status_now(Status stored, const Ledger* ledger) {
  if (stored == Status::Stale && (ledger == nullptr || !ledger->declaration().stale_after))
    return Status::Fresh;
  return stored == Status::Absent && ledger == nullptr ? Status::Nothing : stored;
}

}  // namespace

void Misfits::add(const BeliefDeclaration& declaration, std::string_view owner,
                  const std::string& fact, const std::string& why) {
  ++total;
  if (named == max_named) return;
  ++named;
  const auto is_its = [&](const Problem& each) {
    return each.span.file == declaration.span.file && each.span.begin == declaration.span.begin;
  };
  auto problem = std::ranges::find_if(problems, is_its);
  if (problem == problems.end())
    problem = problems.insert(
        problem, {.code = "state-misfit",
                  .span = declaration.span,
                  .message = fmt::format("stored facts do not fit this declaration of {}",
                                         declaration.head.name()),
                  .help = "nothing has been changed; \"Changing a declaration\" in "
                          "docs/durability.md shows how to convert them"});
  problem->notes.push_back(
      {{},
       fmt::format("{} {}: {}", owner.empty() ? "shared" : fmt::format("[{}]", owner),
                   fact.size() > 200 ? as_utf8(fact.substr(0, 200)) + "..." : fact, why)});
}

Term predicate_of(const Values& row) {
  Term functor = read_term(text_in(row[PredicateColumn]));
  if (!functor.is_symbol()) throw Damage("a belief is filed under no predicate");
  return functor;
}

bool was_declared(const Values& row) {
  return !std::holds_alternative<std::monostate>(row[Observed]);
}

const std::string& fact_in(const Values& row) { return text_in(row[Fact]); }

void BeliefRows::forget_marks(BeliefTable& table) {
  if (!table.changes) table.changes = Box<BeliefTable::Changes>::make();
  table.changes->rows.clear();
  table.changes->orders.clear();
}

void BeliefRows::describe_counts(Form& form, BeliefBase& beliefs, Term& functor) {
  form.field("name", functor);
  if (!functor.is_symbol()) throw Damage("a predicate has no name");
  const BeliefTable* table = beliefs.find(functor);
  auto counts = table != nullptr ? table->additions() : std::array<std::int64_t, 2>();
  form.field("added", counts[0]);
  form.field("emptied", counts[1]);
  if (form.is_reading()) beliefs.edit(functor).set_additions(counts);
}

void BeliefRows::write(const Term& functor, const Ledger* ledger, bool is_whole,
                       std::vector<BeliefTable*>& written, const SharedTable* mirror) {
  for (const Status status : {Status::Fresh, Status::Stale, Status::Absent}) {
    if (ledger == nullptr && status != Status::Fresh) return;
    const BeliefTable* table =
        ledger != nullptr ? ledger->table(beliefs_, status) : beliefs_.find(functor);
    if (table == nullptr || (!is_whole && table->changes && table->changes->orders.empty()))
      continue;
    // Marks are no part of what agents that share a table can see.
    written.push_back(const_cast<BeliefTable*>(table));
    const Values prefix{dossier_.owner, notation_of(functor),
                        std::string(status_words[static_cast<std::size_t>(status)])};
    const SharedTable* const typed = status == Status::Fresh ? mirror : nullptr;
    const auto put_row = [&](Row row) {
      put(prefix, *table, row, ledger, status);
      if (typed != nullptr) typed->put(changes_, *table, row, *ledger);
    };
    if (is_whole || !table->changes) {
      for (Row row = table->first(); row != no_row; row = table->next(row)) put_row(row);
      continue;
    }
    const std::vector<Row>& rows = table->changes->rows.marked();
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const std::int64_t before = table->changes->orders[i];
      const std::int64_t now = table->entry(rows[i]).order;
      if (before != 0 && before != now) erase(prefix, before);
      if (before != 0 && before != now && typed != nullptr) typed->erase(changes_, before);
      if (now != 0) put_row(rows[i]);
    }
  }
}

void BeliefRows::put(const Values& prefix, const BeliefTable& table, Row row, const Ledger* ledger,
                     Status status) {
  const BeliefTable::Entry& entry = table.entry(row);
  Values values = prefix;
  values.resize(schema().beliefs.columns.size());
  values[Seq] = entry.order;
  TermWriter fact(&dossier_.pieces, longest_whole_fact);
  Passage state;
  if (entry.rule != nullptr) {
    fact.out.text = as_utf8(entry.rule->source_text(entry.rule->source.term, true));
    state = scribe_->write([&](Form& form) {
      Term annotations = entry.annotations;
      form.field_if(true, "rule", [&] { scribe_->write_code(form, *entry.rule); });
      form.field("annotations", annotations);
    });
  } else if (ledger != nullptr) {
    Record record = ledger->record_at(table, status, row);
    std::int64_t turn = ledger->turn_of(status, row);
    fact.write(record.fact);
    values[Observed] = record.observed;
    state = Form::write(&dossier_.pieces, [&](Form& form) { describe_record(form, record, turn); });
  } else {
    fact.write(table.literal(row));
  }
  values[Fact] = std::move(fact.out.text);
  if (!state.text.empty()) values[State] = sealed(std::move(state.text));
  state.pieces.insert(state.pieces.end(), fact.out.pieces.begin(), fact.out.pieces.end());
  dossier_.keep_pieces(schema().beliefs, std::span(values).subspan(1, Seq),
                       std::move(state.pieces));
  changes_.push_back({Change::Kind::Put, &schema().beliefs, std::move(values)});
}

void BeliefRows::erase(Values prefix, std::int64_t order) {
  prefix.emplace_back(order);
  dossier_.keep_pieces(schema().beliefs, std::span(prefix).subspan(1), {});
  changes_.push_back({Change::Kind::Erase, &schema().beliefs, std::move(prefix)});
}

struct BeliefRows::Stored {
  Record record;
  std::int64_t order = 0;
  std::int64_t turn = 0;
  std::shared_ptr<const Rule> rule{};
};

BeliefRows::Stored BeliefRows::parse(const Values& row, bool keeps_pieces) {
  Stored stored{{status_in(row)}, integer_in(row[Seq])};
  std::vector<Digest> used;
  if (was_declared(row)) stored.record.observed = integer_in(row[Observed]);
  if (!std::holds_alternative<std::monostate>(row[State])) {
    const Term state = dossier_.pieces.read(unsealed(row[State]), used);
    Form form(state);
    describe_record(form, stored.record, stored.turn);
    form.field_if(true, "rule", [&] {
      const auto code = scribe_ != nullptr ? scribe_->read_code(form.term()) : nullptr;
      if (!code || !code->source.term.has(words.rule)) throw Damage("a rule is none");
      stored.rule = std::static_pointer_cast<const Rule>(code);
    });
    form.field("annotations", stored.record.fact);
  }
  if (!stored.rule) stored.record.fact = dossier_.pieces.read(fact_in(row), used);
  if (stored.order == 0) throw Damage("a belief has the number 0");
  if (keeps_pieces)
    dossier_.keep_pieces(schema().beliefs, std::span(row).subspan(1, Seq), std::move(used));
  return stored;
}

std::optional<std::string> BeliefRows::misfit(const Stored& stored, const Ledger& ledger) const {
  if (stored.rule) return "a declared belief can have no rule and no variable";
  const Term& fact = stored.record.fact;
  const std::vector<Parameter>& parameters = ledger.declaration().parameters;
  for (std::size_t i = 0; i < parameters.size() && stored.record.status != Status::Absent; ++i)
    if (auto mismatch = find_mismatch(fact.functor(), parameters[i], fact[i])) return mismatch;
  if (ledger.status_of(beliefs_, fact.args()) == Status::Nothing) return std::nullopt;
  return "another fact has the same key, " + in_words(ledger.key_of(fact.args()));
}

void BeliefRows::read(const Term& functor, std::span<const Values> rows, Ledger* ledger, Time now,
                      Misfits& misfits) {
  // If an edit changes what a row has to say, the predicate is written anew.
  const bool is_converted = std::ranges::any_of(rows, [&](const Values& row) {
    return was_declared(row) != (ledger != nullptr) ||
           status_now(status_in(row), ledger) != status_in(row);
  });
  if (is_converted)
    changes_.push_back(
        {Change::Kind::Erase, &schema().beliefs, {rows[0][0], rows[0][PredicateColumn]}});

  std::vector<Stored> records;
  for (const Values& row : rows) {
    Stored stored = parse(row, !is_converted);
    Record& record = stored.record;
    if (!(stored.rule ? stored.rule->head() : record.fact).has(functor))
      throw Damage(
          fmt::format("{} is filed under {}", fact_in(row), text_in(row[PredicateColumn])));
    record.status = status_now(record.status, ledger);
    // That a refresh found nothing says nothing once the key is another.
    if (record.status == Status::Absent && ledger->key_of(record.fact.args()) != record.fact) {
      erase({row.begin(), row.begin() + Seq}, stored.order);
      continue;
    }
    if (record.status == Status::Nothing) continue;
    if (const auto why = ledger != nullptr ? misfit(stored, *ledger) : std::nullopt) {
      misfits.add(ledger->declaration(), dossier_.owner, fact_in(row), *why);
      continue;
    }
    BeliefTable& table =
        ledger != nullptr ? ledger->edit(beliefs_, record.status) : beliefs_.edit(functor);
    auto counts = table.additions();
    if (stored.rule) scribe_->mind.note_abilities(*stored.rule);
    record.row = stored.rule ? table.add_rule(stored.rule, record.fact, true)
                             : table.add(record.fact.args(), record.fact.annotations(), true);
    if (!is_converted) {
      table.set_order(record.row, stored.order);
      table.set_additions({std::max(counts[0], std::abs(stored.order)), counts[1]});
    }
    if (!was_declared(row)) record.observed = now;
    if (ledger != nullptr) records.push_back(std::move(stored));
  }
  is_converted ? std::ranges::stable_sort(records, {},
                                          [](const Stored& each) { return each.record.observed; })
               : std::ranges::stable_sort(records, {}, &Stored::turn);
  std::int64_t turn = 0;
  for (const Stored& stored : records)
    ledger->restore(stored.record, is_converted ? ++turn : stored.turn);
  if (is_converted) return;
  for (const Status status : {Status::Fresh, Status::Stale, Status::Absent})
    if (const BeliefTable* table =
            ledger != nullptr ? ledger->table(beliefs_, status) : beliefs_.find(functor))
      forget_marks(const_cast<BeliefTable&>(*table));
}

}  // namespace tenet::durable
