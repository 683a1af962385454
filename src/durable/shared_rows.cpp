#include "durable/shared_rows.hpp"

#include "durable/edits.hpp"

namespace tenet::durable {
namespace {

Term field_of(const Term& record, std::string_view name) {
  Term value;
  Form(record).field(name, value);
  return value;
}

}  // namespace

SharedRows::SharedRows(SharedBeliefs& shared, Dossier& dossier, Dossier::Parts& parts,
                       std::vector<Table> tables)
    : shared_(shared), dossier_(dossier), stored_tables_(std::move(tables)) {
  for (const Term& state : parts["predicate"])
    unread_[notation_of(field_of(state, "name"))].counts = state;
  for (const Term& state : parts["refresh"])
    unread_[notation_of(field_of(state, "key").functor())].refreshes.push_back(state);
  for (const Term& state : parts["initial"]) shared_.is_new_initial(field_of(state, "key"));
  shared_.initial_facts.start_marking();
}

void SharedRows::read(Bindery& bindery, Time now, Misfits& misfits) {
  const std::vector<Term> functors = shared_.functors();
  for (std::size_t i = mirrors_.size(); i < functors.size(); ++i)
    read(functors[i], bindery, now, misfits);
}

void SharedRows::read(const Term& functor, Bindery& bindery, Time now, Misfits& misfits) {
  Ledger& ledger = shared_.ledger(functor);
  if (const auto stored = unread_.extract(notation_of(functor))) {
    Term name;
    if (Form form(stored.mapped().counts); stored.mapped().counts)
      BeliefRows::describe_counts(form, shared_.beliefs, name);
    for (const Term& state : stored.mapped().refreshes) {
      Form form(state);
      describe(form, ledger.refreshes[field_of(state, "key")]);
    }
  }
  ledger.refreshes.start_marking();
  const std::vector<Values> rows =
      bindery.read(schema().beliefs, {dossier_.owner, notation_of(functor)});
  BeliefRows(shared_.beliefs, dossier_, nullptr, bindery.changes)
      .read(functor, rows, &ledger, now, misfits);

  const bool has_namesake = std::ranges::any_of(
      mirrors_, [&](const auto& each) { return each.first.name() == functor.name(); });
  const SharedTable& mirror =
      mirrors_.emplace_back(functor, SharedTable(ledger.declaration(), has_namesake)).second;
  const BeliefTable* facts = shared_.beliefs.find(functor);
  const bool is_rewritten = facts != nullptr && !facts->changes;
  if (!is_rewritten && std::ranges::count(stored_tables_, mirror.table()) > 0) return;
  bindery.changes.push_back({Change::Kind::Create, &mirror.table()});
  for (Row row = facts != nullptr ? facts->first() : no_row; row != no_row; row = facts->next(row))
    mirror.put(bindery.changes, *facts, row, ledger);
}

void SharedRows::find_usurped(const Declarations& declarations, const ReadRows& read,
                              Misfits& misfits) const {
  for (const auto& [predicate, stored] : unread_) {
    const Term functor = read_term(predicate);
    const auto same = std::ranges::find_if(
        declarations.beliefs,
        [&](const BeliefDeclaration& belief) { return belief.head.has(functor); });
    const bool is_same = same != declarations.beliefs.end();
    const BeliefDeclaration* usurper = is_same ? &*same : namesake_of(functor, declarations);
    if (usurper == nullptr) continue;
    for (const Values& row : read(schema().beliefs, {dossier_.owner, notation_of(functor)}))
      misfits.add(
          *usurper, "", fact_in(row),
          is_same ? "the belief is no longer shared" : "it has another number of arguments");
  }
}

void SharedRows::write(Bindery& bindery) {
  Changes& changes = bindery.changes;
  BeliefRows rows(shared_.beliefs, dossier_, nullptr, changes);
  for (auto& [functor, mirror] : mirrors_) {
    Ledger& ledger = shared_.ledger(functor);
    const std::size_t written_before = bindery.written_tables.size();
    rows.write(functor, &ledger, false, bindery.written_tables, &mirror);
    if (bindery.written_tables.size() > written_before)
      dossier_.put(changes, schema().parts, {"predicate", key_for(functor)},
                   Form::write(nullptr, [&, &name = functor](Form& form) {
                     BeliefRows::describe_counts(form, shared_.beliefs, name);
                   }));
    for (const Term& key : ledger.refreshes.take_marks())
      dossier_.put_part(changes, "refresh", key_for(key), key, ledger.refreshes.contains(key),
                        [&](Form& form) { describe(form, ledger.refreshes.unmarked().at(key)); });
  }
  for (const Term& fact : shared_.initial_facts.take_marks())
    dossier_.put_part(changes, "initial", key_for(fact), fact, true, [](Form& /*form*/) {});
}

}  // namespace tenet::durable
