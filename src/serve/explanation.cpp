#include "serve/explanation.hpp"

#include <sstream>

#include "mind/declared/deliberator.hpp"
#include "serve/api.hpp"
#include "serve/gate.hpp"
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

Snapshot snapshot_of(Mind& mind, const Term& literal) {
  Snapshot snapshot{.facts = list_beliefs(mind, true)["beliefs"]};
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

Value answer_from(const Snapshot& snapshot, const Inquiry& inquiry, const Api& api) {
  std::stringstream lines;
  for (const auto& event : api.events.of_agent(inquiry.agent)) lines << event->line() << '\n';
  const bool is_whole = api.events.is_whole();
  why::Trace trace(lines, "the trace");
  trace.lacks_start = !is_whole;
  trace.set_present(inquiry.agent, snapshot.source, snapshot.facts);
  why::SourceFiles sources({}, api.settings.paths);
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

Result explain(Api& api, const Inquiry& inquiry) {
  const why::Question question = why::parse_question(inquiry.term);
  refuse_secrets_in(question.text, api.secrets);
  const auto snapshot = std::make_shared<Snapshot>();
  api.agents.look(inquiry.agent,
                  [&](Mind& mind) { *snapshot = snapshot_of(mind, question.literal); });
  // By then all that the snapshot shows is committed, and so in the log.
  return {.aside = [&api, snapshot, inquiry] { return answer_from(*snapshot, inquiry, api); }};
}

}  // namespace tenet::serve
