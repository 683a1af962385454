#include "serve/explanation.hpp"

#include <sstream>

#include "mind/declared/state.hpp"
#include "runtime/runtime.hpp"
#include "serve/api.hpp"
#include "serve/gate.hpp"
#include "serve/parameters.hpp"
#include "term/literal.hpp"
#include "why/output.hpp"
#include "why/why.hpp"

namespace tenet::serve {
namespace {

constexpr std::size_t max_reasons = 100;

struct Snapshot {
  std::string source;  // A place in its program, for when the trace has lost its start.
  std::vector<std::string> facts;
  Value reasons = Value::array();
};

// An agent may believe a great deal, and all of it is needed only to evaluate a condition.
std::vector<std::string> facts_for(Mind& mind, const Term& literal, bool is_negated) {
  if (is_negated) return list_beliefs(mind, true)["beliefs"];
  const Box<Deliberation>& state = mind.agent.deliberation;
  const Catalog::Predicate* declared =
      state ? state->catalog->predicates.find(literal.functor()) : nullptr;
  const BeliefTable* table = mind.find_table(literal.functor());
  std::vector<std::string> facts;
  for (Row row = table != nullptr ? table->first() : no_row; row != no_row; row = table->next(row))
    if (table->entry(row).rule == nullptr && is_instance(*table, row, literal))
      facts.push_back(readable(table->literal(row)));
  const bool is_defined = (declared != nullptr && declared->belief == nullptr) ||
                          (table != nullptr && !table->rules().empty());
  return facts.empty() && is_defined ? facts_for(mind, literal, true) : facts;
}

Snapshot snapshot_of(Mind& mind, const Term& literal) {
  Snapshot snapshot;
  for (const Plan* plan : mind.agent.plans->all())
    if (!plan->is_builtin && plan->source.span.file)
      snapshot.source = why::place_of(plan->source.span);
  if (!mind.agent.deliberation) return snapshot;
  for (const Term& each : Deliberator(mind).reasons(literal))
    if (snapshot.reasons.size() < max_reasons && why::matches(literal, each.head()))
      snapshot.reasons.push_back({{"subject", readable(with_annotations(each.head(), Term::nil()))},
                                  {"reason", each.tail().text()}});
  return snapshot;
}

Value answer_from(const Snapshot& snapshot, const Inquiry& inquiry, const Chronicle& chronicle,
                  const Settings& settings) {
  std::stringstream lines;
  const bool is_whole = chronicle.write(lines);
  why::Trace trace(lines, "the trace");
  trace.lacks_start = !is_whole;
  if (!chronicle.has_every_change)
    trace.set_present(inquiry.agent, snapshot.source, snapshot.facts);
  why::SourceFiles sources = chronicle.sources ? why::SourceFiles(chronicle.sources, settings.paths)
                                               : why::SourceFiles("", settings.paths);
  const why::Request request{why::parse_question(inquiry.term), inquiry.agent, inquiry.negated,
                             inquiry.tells_all};
  const why::Report report = why::answer(trace, sources, request);

  std::string text = why::to_text(report, sources);
  if (report.answers.empty()) {
    const std::string advice = why::advice(trace, sources, request);
    text = "The trace says nothing about " + request.question.text + (advice.empty() ? "" : "; ") +
           advice + ".\n";
  }
  if (!is_whole) text += "This is told from the latest part of the trace only.\n";
  Value answer{{"text", text}, {"now", snapshot.reasons}, {"whole_trace", is_whole}};
  answer.update(Value::parse(why::to_json(report, sources)));
  return answer;
}

}  // namespace

Inquiry inquiry_in(const Request& request, std::string agent) {
  return {std::move(agent), text_in(request, "term"), flag_in(request, "not"),
          flag_in(request, "all")};
}

Result explain(Api& api, const Inquiry& inquiry, AgentSystem& system, Chronicle chronicle) {
  const why::Question question = why::parse_question(inquiry.term);
  refuse_secrets_in(question.text, api.secrets);
  const auto snapshot = std::make_shared<Snapshot>();
  const bool lives = system.inspect(Term::atom(inquiry.agent), [&](Mind& mind) {
    *snapshot = snapshot_of(mind, question.literal);
    if (!chronicle.has_every_change)
      snapshot->facts = facts_for(mind, question.literal, inquiry.negated);
  });
  if (!lives && !chronicle.has_every_change) throw unknown_agent(inquiry.agent);
  return {.aside = [&api, snapshot, inquiry, chronicle = std::move(chronicle)] {
    return answer_from(*snapshot, inquiry, chronicle, api.settings);
  }};
}

Result explain(Api& api, const Inquiry& inquiry) {
  // By then all that the agent believed is committed, and so in the log.
  const auto write = [&api, agent = inquiry.agent](std::ostream& lines) {
    for (const auto& event : api.events.of_agent(agent)) lines << event->line() << '\n';
    // On a cluster the agent may have been elsewhere.
    return api.events.is_whole() && api.membership == nullptr;
  };
  return explain(api, inquiry, api.runtime.system, {write});
}

}  // namespace tenet::serve
