// Conditions whose solutions are kept up to date: `derive` rules and the `when` of desires.
//
// A view is a tree with a level for each stage of its conjunction. A node holds one solution of the
// stages above it, and watches what the next stage reads under those bindings. So a change redoes
// one stage of the nodes that read it; and where the stage is a plain literal, only for that fact.
#include "mind/declared/state.hpp"
#include "mind/restore.hpp"
#include "term/literal.hpp"

namespace tenet {
namespace {

bool are_closed(std::span<const Term> args, Positions positions) {
  for (std::size_t i = 0; i < std::min<std::size_t>(args.size(), 32); ++i)
    if ((positions >> i & 1) != 0 && args[i].is_open()) return false;
  return true;
}

// Whether `values` has every value that `seed` has.
bool extends(const Term& values, const Term& seed) {
  return std::ranges::equal(seed.args(), values.args(), [](const Term& wanted, const Term& value) {
    return wanted.is_open() || wanted == value;
  });
}

}  // namespace

Positions Deliberator::key_positions(const Term& functor) const {
  const Catalog::Predicate* predicate = catalog_.predicates.find(functor);
  return predicate != nullptr ? predicate->key : ~Positions{0};
}

// The children that one fact can affect share a key.
std::uint32_t Deliberator::child_key(Row parent, const Term& values) const {
  const ViewNode& node = state_.nodes[parent];
  const Term& generator = catalog_.views[node.view].view->stages[node.stage].generator;
  if (!generator) return fold_hash(mix_hash(parent, hash(values)));
  const Positions key = key_positions(generator.functor());
  std::uint64_t mixed = mix_hash(parent, 0);
  for (std::uint32_t i = 0; i < std::min(generator.arity(), 32U); ++i)
    if ((key >> i & 1) != 0)
      mixed = mix_hash(mixed, hash(substituted(generator[i], values.args())));
  return fold_hash(mixed);
}

// Each is first evaluated in the next tick, by when the initial beliefs are there.
void Deliberator::plant_views() {
  for (std::uint32_t view = 0; view < catalog_.views.size(); ++view) {
    Stack<Term> unbound;
    for (std::uint32_t i = 0; i < catalog_.views[view].view->variables; ++i)
      unbound.push(Term::variable(i));
    const Row root = state_.nodes.add(
        {.values = Term::structure(intern({"values", unbound.size()}), unbound.from(0)),
         .view = view,
         .is_queued = true});
    state_.strata[catalog_.views[view].stratum].changes.push_back({root, {}});
  }
}

void Deliberator::link_node(Row node) {
  ViewNode& child = state_.nodes[node];
  child.key = child_key(child.parent, child.values);
  state_.siblings.insert(state_.nodes[child.parent].first_child, node, true);
  state_.nodes_by_key.insert(child.key, node, true);
}

Row Deliberator::add_node(Row parent, const Term& values, bool is_doubt) {
  const std::uint32_t view = state_.nodes[parent].view;
  const auto stages = static_cast<std::uint32_t>(catalog_.views[view].view->stages.size());
  const std::uint32_t stage = is_doubt ? stages : state_.nodes[parent].stage + 1;
  const Row node = state_.nodes.add({.values = values,
                                     .view = view,
                                     .stage = stage,
                                     .parent = parent,
                                     .serial = ++state_.nodes_made,
                                     .is_doubt = is_doubt});
  link_node(node);
  stage == stages ? count_leaf(node, true) : redo_stage(node, values, false);
  return node;
}

void Deliberator::remove_node(Row node) {
  while (state_.nodes[node].first_child != no_row) remove_node(state_.nodes[node].first_child);
  ViewNode& gone = state_.nodes[node];
  if (gone.stage == catalog_.views[gone.view].view->stages.size()) count_leaf(node, false);
  state_.watches.remove_all(gone.watches);
  state_.siblings.erase(state_.nodes[gone.parent].first_child, node);
  state_.nodes_by_key.erase(gone.key, node);
  state_.nodes.remove(node);
}

void Deliberator::count_leaf(Row leaf, bool added) {
  const ViewNode& node = state_.nodes[leaf];
  const Catalog::ViewInfo& info = catalog_.views[node.view];
  Stack<Term, 8> result;
  for (const Term& part : info.view->result) result.push(substituted(part, node.values.args()));
  if (!info.is_derivation) return offer(info.owner, result.from(0), node.is_doubt, added);
  const Term& functor = catalog_.declarations->derivations[info.owner].functor;
  support(info.owner, renumbered(Term::structure(functor, result.from(0))), leaf, added);
}

// The node may have gone since the change was queued, and its number be another's. That costs no
// more than a needless look.
void Deliberator::redo(const ViewChange& change) {
  const auto entry = change.traced_fact ? state_.derived_entries.find(change.traced_fact)
                                        : state_.derived_entries.end();
  mind_.last_change = entry != state_.derived_entries.end() ? entry->second : change.cause;
  ViewNode& node = state_.nodes[change.node];
  if (!node.values || node.stage == catalog_.views[node.view].view->stages.size()) return;
  if (change.fact && node.is_queued) return;
  node.is_queued = false;
  const Term values = node.values;
  const Term& generator = catalog_.views[node.view].view->stages[node.stage].generator;
  if (!change.fact || !generator || !change.fact.has(generator.functor()))
    return redo_stage(change.node, values, false);

  const Positions key = key_positions(generator.functor());
  const BeliefTable* table = mind_.find_table(generator.functor());
  if ((table != nullptr && table->has_open_rows()) || !are_closed(change.fact.args(), key) ||
      generator.arity() > 32)
    return redo_stage(change.node, values, false);
  Stack<Term, 16> seed;
  for (const Term& value : values.args()) seed.push(value);
  for (std::uint32_t i = 0; i < generator.arity(); ++i)
    if ((key >> i & 1) != 0 && !bind(generator[i], change.fact[i], seed.from(0))) return;
  const bool is_partial = !std::ranges::equal(seed, values.args(), &Term::identical);
  redo_stage(change.node, is_partial ? Term::structure(values.functor(), seed.from(0)) : values,
             is_partial);
}

// For each stale fact or unknown pattern that the generator could match: `given`, with its key.
// `seed` only narrows the search, so that a partial redo finds no child that a full one would not.
Vector<Term> Deliberator::doubts_of_generator(const Term& generator, const Term& given,
                                              const Term& seed) {
  Vector<Term> doubts;
  const BeliefTable* table = doubtful(generator.functor());
  if (table == nullptr || table->size() == 0) return doubts;
  const Positions key = key_positions(generator.functor());
  const auto in_key = [key](std::uint32_t position) {
    return position >= 32 || (key >> position & 1) != 0;
  };
  Stack<Term, 8> wanted;
  for (std::uint32_t i = 0; i < generator.arity(); ++i)
    wanted.push(in_key(i) ? substituted(generator[i], seed.args()) : Term::variable(0));
  for (BeliefTable::Scan scan = table->scan(wanted.from(0)); !scan.done();) {
    const std::span<const Term> args = table->arguments(table->take(scan, wanted.from(0)));
    Stack<Term, 16> values;
    for (const Term& value : given.args()) values.push(value);
    bool matches = true;
    for (std::uint32_t i = 0; i < args.size() && matches; ++i)
      matches = !in_key(i) || bind(generator[i], args[i], values.from(0));
    if (!matches) continue;
    Term doubt = Term::structure(seed.functor(), values.from(0));
    if (extends(doubt, seed)) doubts.push_back(std::move(doubt));
  }
  return doubts;
}

// Makes the node's children what the stage gives now. If `is_partial`, `seed` has bound the key of
// one fact as well, and only the children for that fact are looked at.
void Deliberator::redo_stage(Row node, const Term& seed, bool is_partial) {
  const View::Stage& stage =
      catalog_.views[state_.nodes[node].view].view->stages[state_.nodes[node].stage];
  Stack<Term, 4> solutions;
  const std::uint32_t unknowns = agent_.unknowns;
  {
    // Where the program did not bind a generator's key there is nothing to refresh, and
    // `doubts_of_generator` alone says what is unknown.
    const auto has_open_key = [&] {
      return !are_closed(substituted(stage.generator, seed.args()).args(),
                         key_positions(stage.generator.functor()));
    };
    const Restore unbound(state_.ignores_doubt, is_partial || (stage.generator && has_open_key()));
    solve(stage.condition, seed.args(), [&](Values values) {
      solutions.push(make_literal(seed.functor(), values, Term::nil()));
      return true;
    });
  }
  if (!is_partial) watch_reads(watcher(WatcherKind::Node, node), state_.nodes[node].watches);
  Vector<Term> doubts = stage.generator
                            ? doubts_of_generator(stage.generator, state_.nodes[node].values, seed)
                            : Vector<Term>();
  if (doubts.empty() && agent_.unknowns != unknowns) doubts.push_back(seed);

  const Catalog::ViewInfo& info = catalog_.views[state_.nodes[node].view];
  const bool may_be_circular = info.is_derivation && state_.strata[info.stratum].is_pruning &&
                               catalog_.declarations->derivations[info.owner].is_recursive;
  const Links& same_key = state_.nodes_by_key.links();
  const auto confirm = [&](const Term& values, bool is_doubt) {
    Row child = state_.nodes_by_key.first(child_key(node, values));
    while (child != no_row &&
           (state_.nodes[child].parent != node || state_.nodes[child].is_doubt != is_doubt ||
            state_.nodes[child].values != values))
      child = same_key.next(child);
    // Unless it stands for one fact, the same solution may now rest only on what it gave rise to.
    // Making it anew weakens all that.
    if (child != no_row && may_be_circular && (is_doubt || !stage.generator) &&
        !state_.nodes[child].is_confirmed)
      remove_node(std::exchange(child, no_row));
    if (child == no_row) child = add_node(node, values, is_doubt);
    state_.nodes[child].is_confirmed = true;
  };
  for (const Term& values : solutions) confirm(values, false);
  for (const Term& values : doubts) confirm(values, true);

  Stack<Row, 8> refuted;
  const Links& candidates = is_partial ? same_key : state_.siblings;
  for (Row child = is_partial ? state_.nodes_by_key.first(child_key(node, seed))
                              : state_.nodes[node].first_child;
       child != no_row; child = candidates.next(child)) {
    ViewNode& candidate = state_.nodes[child];
    if (candidate.parent != node || std::exchange(candidate.is_confirmed, false)) continue;
    if (!is_partial || extends(candidate.values, seed)) refuted.push(child);
  }
  for (const Row child : refuted) remove_node(child);
}

// Lower strata first, so that a negation sees only what is final.
void Deliberator::settle_views() {
  for (std::uint32_t stratum = 0; stratum < state_.strata.size(); ++stratum)
    if (!state_.strata[stratum].changes.empty() || !state_.strata[stratum].touched.empty())
      derive(stratum);
}

}  // namespace tenet
