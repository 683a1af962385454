#include "replay/decisions.hpp"

#include <fmt/format.h>

#include <charconv>

#include "term/list.hpp"

namespace tenet::replay {
namespace {

using EntryKind = TraceEntry::Kind;

std::string_view detail_of(const TraceEntry& entry, std::string_view name) {
  for (const auto& [key, value] : entry.details)
    if (key == name) return value;
  return {};
}

// What a program starts with is the edit itself, and no decision.
std::string deed_about_belief(const TraceEntry& entry) {
  static const std::string initial = Origin{Origin::How::Initial}.text();
  if (entry.to == "renewed" || entry.reason == initial) return {};
  if (entry.to == "stale") return fmt::format("finds {} stale", entry.subject);
  std::string_view annotations = detail_of(entry, "annotations");
  if (annotations == "[source(self)]" || annotations == "[]") annotations = {};
  return fmt::format("{} {}{}", entry.to == "removed" ? "ceases to believe" : "comes to believe",
                     entry.subject, annotations);
}

// Empty if it only follows from another entry.
std::string deed_of(const TraceEntry& entry) {
  const std::string& subject = entry.subject;
  if (entry.kind == EntryKind::Belief) return deed_about_belief(entry);
  if (entry.kind == EntryKind::Desire)
    return fmt::format("marks the desire {} as {}", subject, entry.to);
  if (entry.kind == EntryKind::Intention && entry.to == "started")
    return "starts this plan for " + subject;
  if (entry.kind == EntryKind::Intention && entry.to == "failed")
    return "fails in the plan for " + subject;
  if (entry.kind == EntryKind::Intention && entry.to == "stopped")
    return "stops the plan for " + subject;
  if (entry.kind == EntryKind::Action && entry.to == "requested")
    return "asks for the action " + subject;
  if (entry.kind == EntryKind::Message && entry.to == "sent")
    return fmt::format("sends {} {} to {}", detail_of(entry, "performative"), subject,
                       detail_of(entry, "peer"));
  return entry.kind == EntryKind::Agent ? "starts the agent " + subject : "";
}

// Without its label, which may have been made from its position.
Term text_of_plan(const Plan& plan) {
  const Term& whole = plan.source.term;
  return list_of({whole[1], whole[2], whole[3]});
}

}  // namespace

void Clerk::take(std::uint64_t intention, const Span& line,
                 const std::function<void(const Term&, Decision)>& visit) {
  const memory::Ceiling lifted(memory::unlimited);
  const auto tell = [&](const Term& agent, Decision decision) {
    if (decision.intention == 0) decision.intention = intention;
    if (!decision.place.file) decision.place = line;
    decision.time = system_.clock.now - system_.clock.start;
    visit(agent, std::move(decision));
  };
  for (const Effect& effect : std::exchange(system_.outbox.effects, {})) {
    if (const auto* traced = std::get_if<Traced>(&effect)) {
      if (auto decision = traced->agent ? read(*traced) : std::nullopt)
        tell(traced->agent, *std::move(decision));
    } else if (const auto* printed = std::get_if<PrintedLine>(&effect)) {
      tell(printed->agent, {fmt::format("prints \"{}\"", printed->text)});
    } else if (const auto* request = std::get_if<ActionRequest>(&effect)) {
      tell(request->agent, {.deed = "does " + readable(request->action), .action = request->id});
    } else if (const auto* asked = std::get_if<ApprovalAsked>(&effect)) {
      tell(asked->agent, {.deed = "asks leave to " + readable(asked->action), .action = asked->id});
    } else if (const auto* file = std::get_if<FileToWrite>(&effect); file != nullptr && on_file) {
      on_file(*file);
    }
  }
}

std::optional<Decision> Clerk::read(const Traced& traced) {
  const TraceEntry& entry = *traced.entry;
  Decision decision{deed_of(entry), entry.reason, entry.at};
  if (decision.deed.empty()) return std::nullopt;
  const std::string_view intention = detail_of(entry, "intention");
  std::from_chars(intention.data(), intention.data() + intention.size(), decision.intention);
  if (entry.kind == EntryKind::Intention && entry.to == "started")
    decision.plan = plan_at(traced.agent, entry.at);
  // For the others, the reason only says which plan it was.
  if (entry.kind != EntryKind::Intention && entry.kind != EntryKind::Desire) decision.reason = {};
  return decision;
}

std::shared_ptr<const Term> Clerk::plan_at(const Term& name, const Span& place) {
  const auto [known, is_new] = plans_.try_emplace({place.file, place.begin});
  const Agent* agent = is_new && place.file ? system_.find(name) : nullptr;
  if (agent == nullptr) return known->second;
  for (const Plan* plan : agent->plans->all())
    if (plan->source.span.file == place.file && plan->source.span.begin == place.begin)
      known->second = std::make_shared<Term>(text_of_plan(*plan));
  return known->second;
}

bool Clerk::has_plan(const Term& name, const Term& text) {
  const Agent* agent = system_.find(name);
  return agent != nullptr && std::ranges::any_of(agent->plans->all(), [&](const Plan* plan) {
           return text_of_plan(*plan) == text;
         });
}

void Unpaired::pair_off(const std::function<bool(const Decision&, const Decision&)>& agree) {
  using Intentions = std::set<std::uint64_t>;
  const auto is_first = [](const Decision& decision, Intentions& passed) {
    return decision.intention == 0 || passed.insert(decision.intention).second;
  };
  for (std::size_t before = 0; std::exchange(before, edited.size()) != edited.size();) {
    Intentions held_up;
    for (auto mine = edited.begin(); mine != edited.end() && !recorded.empty();) {
      Intentions passed;
      const auto theirs = held_up.contains(mine->intention)
                              ? recorded.end()
                              : std::ranges::find_if(recorded, [&](const Decision& each) {
                                  return is_first(each, passed) && agree(each, *mine);
                                });
      if (theirs == recorded.end()) {
        is_first(*mine++, held_up);
        continue;
      }
      if (theirs->action != 0) actions[theirs->action] = mine->action;
      recorded.erase(theirs);
      mine = edited.erase(mine);
    }
  }
}

}  // namespace tenet::replay
