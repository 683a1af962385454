#include "serve/agents.hpp"

#include <fmt/format.h>

#include "json/mapping.hpp"
#include "mind/declared/state.hpp"
#include "mind/footprint.hpp"
#include "runtime/outline.hpp"
#include "runtime/runtime.hpp"
#include "serve/gate.hpp"
#include "serve/membership.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"
#include "why/question.hpp"

namespace tenet::serve {
namespace {

constexpr std::uint32_t max_backlog = 10'000;

Term as_percept(const Term& literal) {
  return with_annotations(literal, list_of({Term::structure(words.source, {words.percept})}));
}

std::string text_of_fact(const Term& fact, bool is_annotated) {
  return readable(is_annotated ? fact : with_annotations(fact, Term::nil()));
}

Value desires_of(Mind& mind) {
  Value desires = Value::array();
  if (!mind.agent.deliberation) return desires;
  for (const Deliberator::Progress& each : Deliberator(mind).progress_of_all(Term::variable(0)))
    desires.push_back(
        {{"goal", readable(each.goal)}, {"status", each.status}, {"reason", each.reason}});
  return desires;
}

Value describe_intention(Mind& mind, Intention& intention) {
  Portrait::Intention outline = outline_of(mind, intention);
  std::ranges::reverse(outline.goals);
  Value view{{"id", outline.id}, {"state", outline.state}, {"goals", outline.goals}};
  if (outline.line != 0) view["at"] = fmt::format("{}:{}", outline.file, outline.line);
  return view;
}

Value view_of_approval(const Agent& agent, std::uint64_t id, const Flight& flight) {
  return {{"agent", agent.name.name()}, {"id", id}, {"action", readable(flight.call)}};
}

Value pending_approval(const Agent& agent, std::uint64_t id) {
  const Box<Deliberation>& state = agent.deliberation;
  if (!state || !state->flights.contains(id) || state->flights.at(id).is_sent)
    throw Refusal(404, "unknown_approval", "no action with this id waits for approval");
  return view_of_approval(agent, id, state->flights.at(id));
}

bool asks_for_approvals(const Catalog* catalog) {
  return catalog != nullptr &&
         std::ranges::any_of(catalog->declarations->actions, &ActionDeclaration::needs_approval);
}

void add_approvals(Value& list, const Agent& agent) {
  if (!agent.deliberation) return;
  for (const auto& [id, flight] : agent.deliberation->flights)
    if (!flight.is_sent) list.push_back(view_of_approval(agent, id, flight));
}

}  // namespace

Refusal unknown_agent(std::string_view name) {
  return {404, "unknown_agent", "there is no agent named " + json::excerpt(name)};
}

bool is_instance(const BeliefTable& table, Row row, const Term& literal) {
  return std::ranges::equal(table.arguments(row), literal.args(),
                            [](const Term& a, const Term& b) { return may_unify(a, b); }) &&
         why::matches(literal, table.bare_literal(row));
}

Value list_beliefs(Mind& mind, bool is_annotated) {
  Value view{{"beliefs", Value::array()}, {"stale", Value::array()}, {"rules", Value::array()}};
  if (mind.agent.deliberation)
    for (const Record& record : Deliberator(mind).records(Term::variable(0), false))
      view["stale"].push_back(text_of_fact(record.fact, is_annotated));
  for (const auto& [functor, table] : visible_tables(mind)) {
    for (Row row = table->first(); row != no_row; row = table->next(row)) {
      const Rule* rule = table->entry(row).rule;
      if (rule == nullptr) {
        view["beliefs"].push_back(text_of_fact(table->literal(row), is_annotated));
      } else {
        view["rules"].push_back(rule->source_text(strip_sources(rule->source.term), true));
      }
    }
  }
  return view;
}

std::vector<std::string> Agents::names() const { return runtime_.agent_names(); }

void Agents::look(const std::string& agent, const std::function<void(Mind&)>& reader) const {
  if (!runtime_.system.inspect(Term::atom(agent), reader)) throw unknown_agent(agent);
}

void Agents::for_each_declaring(
    std::size_t enough,
    const std::function<void(const std::string&, const std::vector<Signature>&)>& visit) {
  for (const std::string& name :
       membership_ != nullptr ? membership_->node.agents_of_each_program(enough) : names()) {
    const auto catalog = runtime_.system.catalog_of(Term::atom(name));
    if (!catalog ||
        (catalog->declarations->beliefs.empty() && catalog->declarations->desires.empty()))
      continue;
    if (signatures.known(catalog) == nullptr)
      look(name, [this](Mind& mind) { signatures.of(mind); });
    if (const auto* all = signatures.known(catalog)) visit(name, *all);
  }
}

Value Agents::list() const {
  Value all = Value::array();
  for (std::string& name : names()) all.push_back({{"name", std::move(name)}});
  return {{"agents", std::move(all)}};
}

Value Agents::describe(const std::string& agent, bool is_annotated) {
  Value view{{"name", agent}};
  look(agent, [&](Mind& mind) {
    view.update(list_beliefs(mind, is_annotated));
    view["desires"] = desires_of(mind);
    view["intentions"] = Value::array();
    view["approvals"] = Value::array();
    view["accepts"] = accepts(mind);
    for (Intention* intention : mind.all_intentions())
      view["intentions"].push_back(describe_intention(mind, *intention));
    add_approvals(view["approvals"], mind.agent);
  });
  return view;
}

Value Agents::accepts(Mind& mind) {
  Value lists{{"beliefs", Value::array()}, {"goals", Value::array()}};
  for (const Signature& each : signatures.of(mind))
    lists[each.kind == Signature::Kind::Belief ? "beliefs" : "goals"].push_back(each.text());
  return lists;
}

Value Agents::approvals(const std::string* agent) {
  Value list = Value::array();
  for (const std::string& name : agent != nullptr         ? std::vector{*agent}
                                 : membership_ != nullptr ? membership_->node.agents_with_actions()
                                                          : names())
    if (agent != nullptr || asks_for_approvals(runtime_.system.catalog_of(Term::atom(name)).get()))
      look(name, [&](Mind& mind) { add_approvals(list, mind.agent); });
  return {{"approvals", std::move(list)}};
}

// Input stops short of the memory limit, where the agent's own goals would begin to fail.
void Agents::check_room(Mind& mind) {
  Agent& agent = mind.agent;
  if (agent.backlog() >= max_backlog)
    throw Refusal(
        429, "agent_busy",
        fmt::format("the agent has {} events, messages and intentions to see to", max_backlog));
  const std::int64_t most = mind.society.limits.agent_bytes / 4 * 3;
  if (agent.memory_estimate <= most) return;
  const auto now = std::chrono::steady_clock::now();
  std::erase_if(full_until_, [now](const auto& each) { return each.second <= now; });
  if (!full_until_.contains(agent.name.name())) {
    agent.memory_estimate = static_cast<std::int64_t>(footprint(agent));
    // Or one that is nearly full would be measured for every input.
    if (agent.memory_estimate <= most - most / 16) return;
    agent.memory_estimate = std::max(agent.memory_estimate, most + 1);
    full_until_.emplace(agent.name.name(), now + std::chrono::seconds(1));
  }
  throw Refusal(429, "agent_full", "the agent is near its memory limit; see --memory-limit");
}

// Giving an input wakes the agent, so whatever can be refused is refused before.
std::pair<Term, std::string> Agents::read(Mind& mind, Signature::Kind kind, const Value& body) {
  const Term literal = signatures.read(mind, kind, body);
  std::string text = readable(literal);
  refuse_secrets_in(text, secrets_);
  return {as_percept(literal), std::move(text)};
}

Result Agents::take(const std::string& agent, Signature::Kind kind, const Value& body, Act act) {
  const std::int64_t heap_before = memory::heap.used;
  std::pair<Term, std::string> input;
  look(agent, [&](Mind& mind) {
    input = read(mind, kind, body);
    check_room(mind);
  });
  const std::int64_t bytes = memory::heap.used - heap_before;
  auto change = [this, agent, input = std::move(input), act = std::move(act), bytes] {
    const std::int64_t before = memory::heap.used - bytes;
    Result result = act(input.first, input.second);
    look(agent, [&](Mind& mind) { mind.agent.memory_estimate += memory::heap.used - before; });
    return result;
  };
  return {.agent = agent, .change = std::move(change)};
}

void Agents::give(const std::string& agent, input::Any input) const {
  runtime_.system.give(Term::atom(agent), std::move(input));
}

Result Agents::believe(const std::string& agent, const Value& body) {
  return take(agent, Signature::Kind::Belief, body,
              [this, agent](const Term& fact, const std::string& text) {
                give(agent, input::Believe{fact});
                return Result{{{"agent", agent}, {"belief", text}}};
              });
}

// It is never refused for lack of room, since it may make some.
Result Agents::withdraw(const std::string& agent, const Value& body) {
  std::pair<Term, std::string> input;
  look(agent, [&](Mind& mind) { input = read(mind, Signature::Kind::Belief, body); });
  const auto change = [this, agent, fact = input.first, text = input.second] {
    give(agent, input::Disbelieve{fact});
    bool is_believed = false;
    look(agent, [&](Mind& mind) {
      const BeliefTable* table = mind.find_table(fact.functor());
      is_believed = table != nullptr && table->find(fact.args()) != no_row;
    });
    return Result{{{"agent", agent}, {"belief", text}, {"believed", is_believed}}};
  };
  return {.agent = agent, .change = change};
}

Result Agents::answer_approval(const std::string& agent, std::uint64_t id, bool approved) const {
  look(agent, [id](Mind& mind) { pending_approval(mind.agent, id); });
  const auto change = [this, agent, id, approved] {
    Value view;
    look(agent, [&](Mind& mind) { view = pending_approval(mind.agent, id); });
    view["approved"] = approved;
    give(agent, input::Approval{id, approved, "a client of the server"});
    return Result{std::move(view)};
  };
  return {.agent = agent, .change = change};
}

}  // namespace tenet::serve
