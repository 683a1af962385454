#include "serve/goals.hpp"

#include <fmt/format.h>

#include <cmath>

#include "json/mapping.hpp"
#include "runtime/runtime.hpp"
#include "serve/parameters.hpp"
#include "why/question.hpp"

namespace tenet::serve {
namespace {

// A goal that has ended is forgotten after so long, or when so many others have followed it.
constexpr std::chrono::microseconds outcome_lifetime = std::chrono::days(7);
constexpr std::uint64_t max_outcomes = 100'000;

constexpr std::string_view accepted = "accepted";

std::string note_for_goal(std::string_view id) { return fmt::format("goal/{}", id); }

Refusal goal_ended() { return {409, "goal_ended", "the goal has ended already"}; }

bool is_pending(const Value& record) { return record["status"] == accepted; }

// Null unless it is a goal of the agent, whose program may have been edited since.
std::pair<const Signature*, Term> goal_in(const Value& text, Signatures& signatures, Mind& mind) {
  const Term goal = why::parse_subject(json::text_of(text));
  return {
      goal.is_literal() ? signatures.find(mind, Signature::Kind::Desire, goal.functor()) : nullptr,
      goal};
}

Value outputs_of(const Signature& signature, const Term& result) {
  Value outputs = Value::object();
  for (std::size_t i = 0; i < result.arity(); ++i) {
    const Parameter& parameter = signature.parameters[i];
    if (!parameter.is_out || result[i].is_open()) continue;
    Value& output = outputs[json::name_of(parameter)];
    try {
      output = json::to_json(result[i],
                             find_mismatch(result, parameter, result[i]) ? Type() : parameter.type);
    } catch (const json::Misfit&) {
      output = readable(result[i]);  // Such as an infinite number.
    }
  }
  return outputs;
}

}  // namespace

std::chrono::milliseconds patience_of(double seconds) {
  if (std::isnan(seconds) || seconds < 0 || seconds > longest_patience.count())
    throw Refusal(
        400, "bad_request",
        fmt::format("wait is a number of seconds from 0 to {}", longest_patience.count()));
  return std::chrono::milliseconds(std::llround(seconds * 1000));
}

// Ids hold a part of the run's, so that one from an earlier run is unknown rather than another's.
std::string Goals::next_id(const std::string& agent) {
  Notes& notes = runtime_.notes_of(agent);
  const Notes::Note* counter = notes.find("goals");
  const std::uint64_t number = (counter != nullptr ? std::stoull(counter->value) : 0) + 1;
  notes.put("goals", std::to_string(number));
  std::string series = runtime_.run_id().substr(0, 8);
  if (membership_ != nullptr) series += fmt::format("-{}", membership_->partition_of(agent));
  if (number > max_outcomes) {
    const std::string oldest = fmt::format("{}-{}", series, number - max_outcomes);
    if (has_ended(oldest)) notes.erase(note_for_goal(oldest));
  }
  return fmt::format("{}-{}", series, number);
}

std::optional<Partition> Goals::partition_in(std::string_view id) const {
  id.remove_prefix(id.find('-') + 1);
  const Partition partition = number_or(membership_->partitions, id.substr(0, id.find('-')));
  return partition < membership_->partitions ? std::optional(partition) : std::nullopt;
}

const Notes::Note* Goals::note_of(const std::string& id) const {
  if (membership_ == nullptr) return runtime_.notes.find(note_for_goal(id));
  const std::optional<Partition> partition = partition_in(id);
  if (!partition || !membership_->node.is_here(*partition)) return nullptr;
  return membership_->node.notes_of(*partition).find(note_for_goal(id));
}

Value Goals::record_of(const std::string& id, const std::string* agent) const {
  const Notes::Note* note = note_of(id);
  Value record = note != nullptr ? json::parse(note->value) : Value();
  if (note == nullptr || (agent != nullptr && record["agent"] != *agent))
    throw Refusal(404, "unknown_goal", "there is no goal with the id " + json::excerpt(id));
  return record;
}

void Goals::keep(const Value& record) {
  runtime_.notes_of(record["agent"].get<std::string>())
      .put(note_for_goal(json::text_of(record["id"])), json::write(record),
           is_pending(record) ? never : runtime_.system.clock.now + outcome_lifetime.count());
}

bool Goals::has_ended(const std::string& id) const {
  const Notes::Note* note = note_of(id);
  return note == nullptr || note->expires != never;
}

Result Goals::start(const std::string& agent, const Value& body,
                    std::chrono::milliseconds patience) {
  const auto act = [this, agent, patience](const Term& goal, const std::string& text) {
    const std::string id = next_id(agent);
    Value record{
        {"id", id}, {"agent", agent}, {"goal", text}, {"status", accepted}, {"ended", false}};
    keep(record);
    agents_.give(agent, input::Request{goal, id});
    return Result{.value = std::move(record), .goal = id, .patience = patience};
  };
  return agents_.take(agent, Signature::Kind::Desire, body, act);
}

Result Goals::await(const std::string& id, const std::string* agent,
                    std::chrono::milliseconds patience) {
  record_of(id, agent);
  if (patience.count() == 0) return {status(id)};
  return {.goal = id, .patience = patience};
}

Result Goals::cancel(const std::string& id, const std::string* agent) {
  record_of(id, agent);
  Value known = status(id);
  if (known["status"] == "cancelled") return {std::move(known)};
  if (known["ended"] && !known.contains("maintained")) throw goal_ended();
  const auto change = [this, id] {
    Value record = record_of(id);
    const std::string owner = record["agent"];
    input::Cancel cancel{{}, id};
    agents_.look(owner, [&](Mind& mind) {
      const auto [signature, goal] = goal_in(record["goal"], agents_.signatures, mind);
      if (signature != nullptr) cancel.goal = goal;
    });
    try {
      agents_.give(owner, std::move(cancel));
    } catch (const StepError&) {
      throw goal_ended();
    }
    record.update(
        {{"status", "cancelled"}, {"ended", true}, {"reason", "it was cancelled from outside"}});
    keep(record);
    return Result{std::move(record)};
  };
  return {.agent = known["agent"], .change = change};
}

Value Goals::status(const std::string& id) {
  Value record = record_of(id);
  bool is_held = false;
  runtime_.system.inspect(Term::atom(json::text_of(record["agent"])), [&](Mind& mind) {
    is_held = is_pending(record) && mind.agent.deliberation &&
              Deliberator(mind).find_request(Term::string(id)) != nullptr;
    if (is_held || record["status"] == "achieved") add_live_state(record, mind);
  });
  // The entry that ends it may still be among the effects.
  if (!is_held && is_pending(record) && runtime_.system.outbox.effects.empty()) {
    record.update({{"status", "dropped"}, {"ended", true}, {"reason", "its agent has ended"}});
    keep(record);
  }
  return record;
}

void Goals::add_live_state(Value& record, Mind& mind) {
  const bool is_achieved = !is_pending(record);
  const auto [signature, goal] =
      goal_in(record.value("result", record["goal"]), agents_.signatures, mind);
  if (signature == nullptr) return;
  if (record.contains("result")) record["outputs"] = outputs_of(*signature, goal);
  const std::optional<Deliberator::Progress> progress = Deliberator(mind).progress_of(goal);
  if (!progress) return;
  if (!is_achieved) {
    record.update({{"status", progress->status}, {"reason", progress->reason}});
  } else if (signature->maintains) {
    record["maintained"] = {{"status", progress->status}, {"reason", progress->reason}};
  }
}

const std::string* Goals::hear(const Transition& entry) {
  if (entry.kind != "request" || entry.to == accepted) return nullptr;
  const std::string& id = entry.details.back().second;
  if (note_of(id) == nullptr) return nullptr;
  Value record = record_of(id);
  // A clone has a copy of each request.
  if (record["agent"] != entry.agent) return nullptr;
  if (!is_pending(record)) return &id;
  record.update({{"status", entry.to}, {"ended", true}, {"reason", entry.reason}});
  if (entry.to == "achieved" && record["goal"] != entry.subject) record["result"] = entry.subject;
  for (const auto& [name, value] : entry.details)
    if (name == "error") record["error"] = value;
  keep(record);
  return &id;
}

}  // namespace tenet::serve
