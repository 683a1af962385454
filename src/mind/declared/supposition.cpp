#include "mind/declared/supposition.hpp"

#include "mind/declared/place.hpp"
#include "mind/names.hpp"
#include "mind/seclusion.hpp"
#include "term/literal.hpp"

namespace tenet {
namespace {

// Shared beliefs become its own. A `C for D` keeps the facts that it has, since no time passes.
std::shared_ptr<const Catalog> catalog_of_shadow(const Declarations& real,
                                                 const std::vector<Term>& predicates,
                                                 const std::vector<std::uint32_t>& prohibitions) {
  auto declared = std::make_shared<Declarations>();
  declared->beliefs = real.beliefs;
  for (BeliefDeclaration& belief : declared->beliefs) belief.shared = false;
  for (const Derivation& derivation : real.derivations) {
    if (std::ranges::count(predicates, derivation.functor) == 0) continue;
    declared->derivations.push_back(derivation);
    if (derivation.delay) declared->derivations.back().views.clear();
  }
  for (const std::uint32_t number : prohibitions) declared->desires.push_back(real.desires[number]);
  return Deliberator::catalog_for(std::move(declared));
}

}  // namespace

// The host's functions depend on their arguments alone. Its other code could act, and a rule that
// is added as the agent runs may call it.
class Supposition::Surroundings final : private HostCode, public Seclusion {
 public:
  Surroundings(Agent& shadow, const Society& lender)
      : Seclusion(lender, lender.host != nullptr ? this : nullptr),
        mind(shadow, *this),
        lenders_host_(lender.host) {}

  void report(Problem problem) override { complaint = std::move(problem.message); }

  Mind mind;
  std::string complaint;  // The latest.

 private:
  const Counsel* counsel_for(const Term& /*agent*/) const override { return nullptr; }
  Term run_action(std::string_view name, const Term& /*agent*/,
                  const Term& /*arguments*/) override {
    throw StepError("internal_action",
                    std::string(name) + " is the host's, and cannot be foreseen");
  }
  double evaluate(std::string_view name, std::span<const Term> arguments) override {
    return lenders_host_->evaluate(name, arguments);
  }

  HostCode* lenders_host_;
};

Supposition::Supposition(Agent& shadow, Mind& real)
    : surroundings_(std::make_unique<Surroundings>(shadow, real.society)),
      deliberator_(surroundings_->mind) {}

Supposition::~Supposition() = default;

Mind& Supposition::mind() { return surroundings_->mind; }

void Supposition::cast(Agent& shadow, Mind& real, const std::vector<Term>& predicates,
                       const std::vector<std::uint32_t>& prohibitions) {
  const Deliberation& original = *real.agent.deliberation;
  const Catalog& catalog = *original.catalog;
  shadow.name = real.agent.name;
  shadow.beliefs = real.agent.beliefs;
  shadow.beliefs.drop_tables([&](const Term& functor) {
    const Catalog::Predicate* declared = catalog.predicates.find(functor);
    return (declared != nullptr && declared->belief != nullptr && declared->belief->shared) ||
           std::ranges::none_of(predicates, [&](const Term& each) { return each.has(functor); });
  });
  shadow.deliberation =
      Box<Deliberation>::make(catalog_of_shadow(*catalog.declarations, predicates, prohibitions));
  shadow.extra();

  Supposition self(shadow, real);
  Deliberation& state = *shadow.deliberation;
  for (const Term& functor : predicates) {
    const Catalog::Predicate* predicate = catalog.predicates.find(functor);
    if (predicate == nullptr) continue;
    if (predicate->belief != nullptr && !predicate->belief->shared) {
      state.ledgers[predicate->index].borrow(original.ledgers[predicate->index]);
    } else if (predicate->belief != nullptr) {
      const Deliberator::Place place = self.deliberator_.place_of(functor);
      visit_records(real, functor, [&](Record::Status status, const Term& fact) {
        place.ledger->put(shadow.beliefs, {}, {status, fact}, true);
      });
    } else if (catalog.declarations->derivations[predicate->index].delay) {
      const BeliefTable& doubts = original.derived[predicate->index].unknown;
      for (Row row = doubts.first(); row != no_row; row = doubts.next(row))
        state.derived[state.catalog->predicates.find(functor)->index].unknown.add(
            doubts.arguments(row), names.from_derivation, true);
    }
  }
  // The derived facts are there already, and in their order. This gives them their supports.
  self.deliberator_.plant_views();
  self.settle();
  self.follow_prohibitions(original, prohibitions);
}

void Supposition::stop_borrowing() {
  for (Ledger& ledger : deliberator_.state_.ledgers) ledger.stop_borrowing();
}

// Beliefs alone do not tell that one's time is up, or that one lingers while its `when` is unknown.
void Supposition::follow_prohibitions(const Deliberation& real,
                                      const std::vector<std::uint32_t>& numbers) {
  for (std::uint32_t norm = 0; norm < numbers.size(); ++norm) {
    for (const auto& [goal, index] : real.desires[numbers[norm]].instances) {
      const Instance& instance = real.instances[index];
      if (instance.is_alive() && instance.is_lingering) {
        Vector<Term> result(goal.args().begin(), goal.args().end());
        result.insert(result.end(), 2, Term::number(0));
        deliberator_.offer(norm, result, false, true);
      } else if (const auto own = deliberator_.live_instance(goal); own && instance.is_spent) {
        deliberator_.state_.instances[*own].is_late = true;
        deliberator_.mark_dirty(*own);
      }
    }
  }
  settle();
}

void Supposition::visit_records(Mind& mind, const Term& functor,
                                const std::function<void(Record::Status, const Term&)>& visit) {
  using enum Record::Status;
  const Deliberator::Place place = Deliberator(mind).place_of(functor);
  for (const Record::Status status : {Fresh, Stale, Absent}) {
    const BeliefTable* table = place ? place.ledger->table(*place.beliefs, status)
                                     : (status == Fresh ? mind.find_table(functor) : nullptr);
    for (Row row = table != nullptr ? table->first() : no_row; row != no_row;
         row = table->next(row))
      if (table->entry(row).rule == nullptr) visit(status, table->literal(row));
  }
}

Term Supposition::key_of(const Term& fact) {
  const Deliberator::Place place = deliberator_.place_of(fact.functor());
  return place ? place.ledger->key_of(fact.args()) : fact;
}

Vector<Term> Supposition::facts_matching(const Term& pattern) {
  const Deliberator::Place place = deliberator_.place_of(pattern.functor());
  Vector<Term> facts;
  Bindings bindings;
  const Term wanted = bindings.attach(pattern);
  const Bindings::Mark before = bindings.mark();
  for (const BeliefTable* table :
       {mind().agent.beliefs.find(pattern.functor()), place ? &place.ledger->stale() : nullptr}) {
    if (table == nullptr) continue;
    for (BeliefTable::Scan scan = table->scan(pattern.args()); !scan.done();
         bindings.restore(before)) {
      const Row row = table->take(scan, pattern.args());
      Term fact = table->bare_literal(row);
      if (table->entry(row).rule == nullptr && bindings.unify(wanted, fact, mind()))
        facts.push_back(std::move(fact));
    }
  }
  return facts;
}

void Supposition::put(Record::Status status, const Term& fact) {
  BeliefBase& beliefs = mind().agent.beliefs;
  if (const Deliberator::Place place = deliberator_.place_of(fact.functor())) {
    const Term stored =
        status == Record::Status::Absent ? fact : with_annotations(fact, words.from_self);
    const Record before = place.find(fact.args());
    place.ledger->put(beliefs, before, {status, stored});
    if (before.fact) mind().note_change(fact.functor(), before.fact.args());
  } else {
    BeliefTable& table = beliefs.edit(fact.functor());
    for (Row row = no_row; table.size() > 0 && (row = table.find(fact.args())) != no_row;)
      table.remove(row);
    if (status == Record::Status::Fresh) table.add(fact.args(), words.from_self, false);
  }
  mind().note_change(fact.functor(), fact.args());
}

void Supposition::settle() {
  Deliberation& state = deliberator_.state_;
  do {
    state.has_work = false;
    deliberator_.settle_views();
    for (const std::uint32_t index : std::exchange(state.dirty, {})) deliberator_.check(index);
  } while (state.has_work);
  mind().agent.events = {};
}

Truth Supposition::solve(const Condition& condition, Values values,
                         const std::function<bool(Values)>& found) {
  return deliberator_.solve(condition, values, found);
}

std::string Supposition::explain(const Condition& condition, Values values) {
  surroundings_->complaint.clear();
  const std::string reason = deliberator_.explain(condition, values);
  return surroundings_->complaint.empty() ? reason : surroundings_->complaint;
}

Term Supposition::prohibition_of(const Term& action) {
  if (deliberator_.catalog_.prohibitions.empty()) return {};
  for (const bool is_violable : {false, true})
    if (const auto norms = deliberator_.prohibitions_of(action, is_violable); !norms.empty())
      return deliberator_.state_.instances[norms.front()].goal;
  return {};
}

Vector<Term> Supposition::take_unknown_keys() {
  Vector<Term> keys;
  for (auto& queue = deliberator_.state_.refreshes_to_start; !queue.empty();)
    keys.push_back(queue.pop());
  return keys;
}

Vector<Term> Supposition::values_of(Mind& real, const Instance& instance) {
  Stack<Term, 16> values;
  Deliberator(real).values_of(instance, values);
  return {values.begin(), values.end()};
}

}  // namespace tenet
