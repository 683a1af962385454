#include <fmt/format.h>

#include <ranges>

#include "inspect/history.hpp"
#include "inspect/views.hpp"
#include "mind/declared/state.hpp"
#include "runtime/outline.hpp"
#include "serve/agents.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"

namespace tenet::inspect {
namespace {

// The facts of one predicate: the fresh ones, or the stale.
struct Shelf {
  Term functor;
  const BeliefTable* table;
  std::string_view kind = "plain";
  const Ledger* ledger = nullptr;
  Record::Status status = Record::Status::Fresh;
};

const Ledger& ledger_of(Mind& mind, const Catalog::Predicate& predicate) {
  return predicate.belief->shared ? mind.society.shared.ledger(predicate.belief->head.functor())
                                  : mind.agent.deliberation->ledgers[predicate.index];
}

// What is declared comes first, and rules come last.
std::vector<Shelf> shelves_of(Mind& mind) {
  const Catalog* catalog =
      mind.agent.deliberation ? mind.agent.deliberation->catalog.get() : nullptr;
  std::vector<Shelf> shelves;
  if (catalog != nullptr) {
    for (const BeliefDeclaration& belief : catalog->declarations->beliefs) {
      const Term& functor = belief.head.functor();
      const Ledger& ledger = ledger_of(mind, *catalog->predicates.find(functor));
      if (const BeliefTable* fresh = mind.find_table(functor))
        shelves.push_back({functor, fresh, belief.shared ? "shared" : "declared", &ledger});
      shelves.push_back({functor, &ledger.stale(), "stale", &ledger, Record::Status::Stale});
    }
  }
  for (const auto& [functor, table] : visible_tables(mind)) {
    const auto* predicate = catalog != nullptr ? catalog->predicates.find(functor) : nullptr;
    if (predicate == nullptr || predicate->belief == nullptr)
      shelves.push_back({functor, table, predicate != nullptr ? "derived" : "plain"});
  }
  std::ranges::stable_partition(shelves,
                                [](const Shelf& shelf) { return shelf.table->rules().empty(); });
  return shelves;
}

bool is_found(const Search& search, const Shelf& shelf, Row row) {
  if (search.is_empty()) return true;
  return search.pattern() ? serve::is_instance(*shelf.table, row, search.pattern())
                          : search.finds(shelf.table->literal(row));
}

Value describe_belief(const Shelf& shelf, Row row, const Clock& clock) {
  const BeliefTable::Entry& entry = shelf.table->entry(row);
  std::vector<std::string> sources;
  for (const Term& annotation : elements(entry.annotations))
    if (annotation.has(words.source)) sources.push_back(shown(annotation[0]));
  Value view{{"term", shown(strip_sources(shelf.table->literal(row)))},
             {"kind", shelf.kind},
             {"source", fmt::to_string(fmt::join(sources, ", "))}};
  const std::string bare = shown(shelf.table->bare_literal(row));
  if (const Rule* rule = entry.rule) {
    view["term"] = rule->source.map && rule->source.span.file
                       ? on_one_line(rule->source.span)
                       : rule->source_text(strip_sources(rule->source.term), true);
    view["kind"] = "rule";
  }
  // One that is cut short cannot be asked about, but its predicate can.
  std::vector<Term> blanks(shelf.functor.arity(), Term::variable(0));
  view["subject"] = bare.ends_with("...") ? shown(Term::structure(shelf.functor, blanks)) : bare;
  if (shelf.ledger != nullptr) {
    const Time observed = shelf.ledger->record_at(*shelf.table, shelf.status, row).observed;
    view["since"] = static_cast<double>(observed - clock.start) / 1000;
  }
  return view;
}

}  // namespace

void add_ages(Value& beliefs, std::string_view agent, History& history) {
  std::map<std::string, Value*, std::less<>> ageless;
  for (Value& belief : beliefs)
    if (!belief.contains("since") && belief["kind"] != "rule")
      ageless.emplace(json::text_of(belief["subject"]), &belief);
  if (ageless.empty()) return;
  for (const auto& entry : history.past() | std::views::reverse) {
    const Transition& change = entry->transition;
    if (change.agent != agent || change.kind != "belief" || change.to != "added") continue;
    if (const auto found = ageless.extract(change.subject))
      (*found.mapped())["since"] = change.time;
  }
}

Value list_beliefs(Mind& mind, const serve::Request& request) {
  Listing page(request, 100);
  const Search& search = page.search;
  std::size_t total = 0;
  for (const Shelf& shelf : shelves_of(mind)) {
    const BeliefTable& table = *shelf.table;
    total += table.size();
    if (search.is_empty() ? page.skips(table.size())
                          : search.pattern() && !search.pattern().has(shelf.functor))
      continue;
    for (Row row = table.first(); row != no_row && !page.is_done(); row = table.next(row))
      if (is_found(search, shelf, row) && page.takes_next())
        page.add(describe_belief(shelf, row, mind.society.clock));
  }
  return page.finish(total);
}

}  // namespace tenet::inspect
