#include <fmt/format.h>

#include "durable/agent_image.hpp"
#include "durable/choice_rows.hpp"
#include "durable/damage.hpp"
#include "durable/edits.hpp"

namespace tenet::durable {
namespace {

template <class Key, class Read>
void read_keyed(Dossier::Parts& parts, const std::string& kind, Read read) {
  for (const Term& state : parts[kind]) {
    Form form(state);
    Key key{};
    form.field("key", key);
    read(form, key);
  }
}

// The slots of a slab are all either free or stored, so a row that is missing shows.
std::uint32_t checked_slot(std::int64_t slot, std::size_t extent, std::string_view what) {
  if (slot < 0 || static_cast<std::size_t>(slot) >= extent)
    throw Damage(fmt::format("one of its {} is missing", what));
  return static_cast<std::uint32_t>(slot);
}

template <class Item>
void read_slab(Scribe& scribe, Dossier::Parts& parts, const std::string& kind, Slab<Item>& slab) {
  slab.items.resize(slab.free.size() + parts[kind].size());
  read_keyed<std::int64_t>(parts, kind, [&](Form& form, std::int64_t slot) {
    const std::uint32_t index = checked_slot(slot, slab.extent(), "parts");
    scribe.describe(form, slab[index], index);
  });
}

Ledger* own_ledger(Agent& agent, const Term& functor) {
  const Catalog::Predicate* predicate =
      agent.deliberation ? agent.deliberation->catalog->predicates.find(functor) : nullptr;
  return predicate != nullptr && predicate->belief != nullptr && !predicate->belief->shared
             ? &agent.deliberation->ledgers[predicate->index]
             : nullptr;
}

// The declaration under which an agent cannot keep these facts, and why.
std::pair<const BeliefDeclaration*, std::string> usurper(const Edition& edition,
                                                         const Term& functor, bool were_declared) {
  if (!edition.catalog) return {};
  if (const Catalog::Predicate* predicate = edition.catalog->predicates.find(functor))
    return {predicate->belief != nullptr && predicate->belief->shared ? predicate->belief : nullptr,
            "it is one agent's, and the belief is now shared"};
  return {were_declared ? namesake_of(functor, *edition.catalog->declarations) : nullptr,
          "it has another number of arguments"};
}

void count_waits(Mind& mind) {
  Agent& agent = mind.agent;
  std::vector<const Intention*> waiting;
  for (const Box<Intention>& intention : agent.intentions) {
    if (intention && intention->wait.serial != 0) waiting.push_back(&*intention);
    if (intention && intention->conditional_frames > 0) ++agent.conditional_intentions;
  }
  std::ranges::sort(waiting, {}, [](const Intention* each) { return each->wait.serial; });
  for (const Intention* intention : waiting) mind.count_wait(*intention);
  for (std::uint32_t i = 0; i < agent.events.size(); ++i)
    if (agent.events[i].origin == Event::Origin::Mail)
      agent.extra().queued_mail.add(agent.events[i].literal[0]);
  const auto& timers = agent.extra().timers;
  agent.next_timer = timers.empty() ? never : timers.begin()->first.due;
}

void check_handles(const Agent& agent) {
  const auto check = [&](Handle handle) {
    if (handle != no_handle && (handle >= agent.intentions.size() || !agent.intentions[handle]))
      throw Damage("one of its intentions is missing");
  };
  check(agent.atomic);
  check(agent.preempted);
  for (std::uint32_t i = 0; i < agent.run_queue.size(); ++i) check(agent.run_queue[i]);
  for (std::uint32_t i = 0; i < agent.events.size(); ++i) check(agent.events[i].intention);
  if (!agent.deliberation) return;
  for (const Instance& instance : agent.deliberation->instances.items) {
    std::ranges::for_each(instance.members, check);
    std::ranges::for_each(instance.callers, check);
  }
}

void start_marking(Agent& agent) {
  agent.journal->intentions.clear();
  agent.extras->timers.start_marking();
  agent.extras->forks.start_marking();
  if (!agent.deliberation) return;
  Deliberation& state = *agent.deliberation;
  for (Box<Marks>* marks : {&state.instances.marks, &state.nodes.marks, &state.monitors.marks})
    *marks = Box<Marks>::make();
  state.flights.start_marking();
  state.yields.start_marking();
  for (Ledger& ledger : state.ledgers) ledger.refreshes.start_marking();
}

}  // namespace

void AgentImage::read(Mind& mind, Bindery& bindery, const Values& row, const Manifest* earlier,
                      Misfits& misfits, const DescribeSeat& describe_seat) {
  Agent& agent = mind.agent;
  Scribe scribe(mind, dossier_, bindery.codebook);
  writes_all_ = scribe.is_edited = earlier != nullptr;
  has_rows_ = true;
  if (scribe.is_edited) dossier_.doubt_rows();
  Dossier::Parts parts = dossier_.read_parts(bindery.read);
  if (scribe.edition.catalog) agent.deliberation = Box<Deliberation>::make(scribe.edition.catalog);
  if (!parts["deliberation"].empty()) Deliberator::enable(mind);

  const std::size_t misfits_before = misfits.total;
  read_beliefs(scribe, bindery, parts, misfits);
  plans_.read(scribe, parts);
  const Term state = dossier_.read_state(schema().agents, row);
  Form form(state);
  scribe.describe_agent(form);
  describe_seat(form);
  read_intentions(scribe, bindery.read);
  read_extras(scribe, parts);
  if (agent.deliberation) {
    read_deliberation(scribe, bindery.read, parts);
    read_instances(scribe, bindery.read, misfits);
  }
  if (misfits.total > misfits_before) return;
  check_handles(agent);
  scribe.restore_watches();
  count_waits(mind);
  if (scribe.is_edited) return apply_edit(scribe, *earlier);
  if (agent.deliberation) Deliberator(mind).relink();
  start_marking(agent);
}

void AgentImage::read_beliefs(Scribe& scribe, Bindery& bindery, Dossier::Parts& parts,
                              Misfits& misfits) {
  Agent& agent = scribe.agent;
  read_keyed<int>(parts, "predicates", [&](Form& form, int /*key*/) {
    std::vector<Term> functors;
    form.records("all", functors,
                 [&](Term& functor) { BeliefRows::describe_counts(form, agent.beliefs, functor); });
  });
  predicates_ = agent.beliefs.tables().size();

  BeliefRows beliefs(agent.beliefs, dossier_, &scribe, bindery.changes);
  const std::vector<Values> rows = bindery.read(schema().beliefs, {dossier_.owner});
  for (auto first = rows.begin(), end = first; first != rows.end(); first = end) {
    while (end != rows.end() && (*end)[1] == (*first)[1]) ++end;
    const Term functor = predicate_of(*first);
    const auto [declaration, why] = usurper(scribe.edition, functor, was_declared(*first));
    if (declaration == nullptr) {
      beliefs.read(functor, {first, end}, own_ledger(agent, functor), scribe.mind.society.clock.now,
                   misfits);
      continue;
    }
    for (const Values& row : std::span(first, end))
      misfits.add(*declaration, dossier_.owner, fact_in(row), why);
  }
  // An empty table of its own would hide the shared one.
  if (scribe.is_edited && agent.deliberation)
    agent.beliefs.drop_tables([&](const Term& functor) {
      return usurper(scribe.edition, functor, false).first != nullptr;
    });
  read_keyed<Term>(parts, "refresh", [&](Form& form, const Term& key) {
    if (Ledger* ledger = own_ledger(agent, key.functor())) describe(form, ledger->refreshes[key]);
  });
}

void AgentImage::read_intentions(Scribe& scribe, const ReadRows& read) {
  Agent& agent = scribe.agent;
  const std::vector<Values> rows = read(schema().intentions, {dossier_.owner});
  while (agent.intentions.size() < agent.free_handles.size() + rows.size())
    agent.intentions.push({});
  for (const Values& row : rows) {
    const Handle handle = checked_slot(integer_in(row[1]), agent.intentions.size(), "intentions");
    Intention& intention = *(agent.intentions[handle] = Box<Intention>::make());
    intention.handle = handle;
    const Term state = dossier_.read_state(schema().intentions, row);
    Form form(state);
    scribe.describe(form, intention);
  }
}

void AgentImage::read_extras(Scribe& scribe, Dossier::Parts& parts) {
  Extras& extras = scribe.agent.extra();
  read_keyed<std::uint64_t>(parts, "timer", [&](Form& form, std::uint64_t /*serial*/) {
    TimerKey key;
    Timer timer;
    if (scribe.describe(form, key, timer)) extras.timers.emplace(key, std::move(timer));
  });
  read_keyed<std::uint64_t>(parts, "fork", [&](Form& form, std::uint64_t id) {
    scribe.describe(form, extras.forks[id]);
  });
}

void AgentImage::read_deliberation(Scribe& scribe, const ReadRows& read, Dossier::Parts& parts) {
  Deliberation& state = *scribe.agent.deliberation;
  read_keyed<int>(parts, "deliberation",
                  [&](Form& form, int /*key*/) { scribe.describe(form, state); });
  read_keyed<int>(parts, "policy", [&](Form& form, int /*key*/) {
    scribe.describe(form, *(state.reconsideration = Box<Reconsideration>::make()));
  });
  read_choices(state, parts, scribe.is_edited);
  if (!scribe.is_edited) read_slab(scribe, parts, "solution", state.nodes);
  read_slab(scribe, parts, "while", state.monitors);
  read_keyed<Term>(parts, "yields",
                   [&](Form& form, const Term& call) { form.field("facts", state.yields[call]); });
  for (const Values& row : read(schema().actions, {dossier_.owner})) {
    const auto id = static_cast<std::uint64_t>(integer_in(row[1]));
    const Term flight = dossier_.read_state(schema().actions, row);
    Form form(flight);
    scribe.describe(form, state.flights[id], id);
  }
}

void AgentImage::read_instances(Scribe& scribe, const ReadRows& read, Misfits& misfits) {
  Deliberation& state = *scribe.agent.deliberation;
  const std::vector<Values> rows = read(schema().desires, {dossier_.owner});
  state.instances.items.resize(state.instances.free.size() + rows.size());
  if (state.reconsideration) state.reconsideration->sightings.resize(state.instances.extent());
  for (const Values& row : rows) {
    const std::uint32_t index =
        checked_slot(integer_in(row[1]), state.instances.extent(), "desires");
    const Term record = dossier_.read_state(schema().desires, row);
    Form form(record);
    if (!scribe.describe(form, state.instances[index], index))
      drop_undeclared(scribe, index, misfits);
  }
}

}  // namespace tenet::durable
