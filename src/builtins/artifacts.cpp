#include "society/artifacts.hpp"

#include "builtins/groups.hpp"
#include "mind/call.hpp"
#include "society/organisation.hpp"
#include "syntax/plain_data.hpp"
#include "term/list.hpp"

namespace tenet::builtins {
namespace {

Term name_at(const Call& call, std::size_t position) {
  return Term::atom(society::text_of_name(call[position], "a name"));
}

Mind& artifact_of(const Call& call) {
  Mind& mind = call.mind();
  if (mind.society.mediator == nullptr || !mind.agent.extras || !mind.agent.extras->revisions)
    call.error("only an artifact can do this");
  return mind;
}

society::Caller caller_at(const Call& call, std::size_t position) {
  return {call.expect(position, call[position].is_atom(), "an agent"),
          static_cast<std::uint64_t>(call.integer(position + 1))};
}

const Term& facts_at(const Call& call, std::size_t position) {
  const Term& list = call.list(position);
  return call.expect(position,
                     !list.is_open() && std::ranges::all_of(elements(list), &Term::is_literal),
                     "a list of facts without variables");
}

bool emit(Call& call) {
  society::emit(call.mind(), call.detach(call.literal(call.size() - 1)),
                call.size() > 1 ? name_at(call, 0) : Term());
  return true;
}

bool refuse(Call& call) {
  Failure failure{"action_failed"};
  const Term parts = call[0].is_list() ? call[0] : list_of({call[0]});
  for (const Term& part : elements(parts)) call.append_text(failure.message, part);
  if (call.size() > 1)
    failure.annotations = list_of({Term::structure("env_failure_reason", {call[1]})});
  if (call.is_step()) call.mind().stated_failure = std::move(failure);
  return false;
}

bool operation_done(Call& call) {
  society::answer(artifact_of(call), caller_at(call, 1), call[0]);
  return true;
}

bool roll_back(Call& call) {
  society::roll_back(artifact_of(call), call.list(0));
  return true;
}

bool operation_failed(Call& call) {
  society::answer_failure(artifact_of(call), caller_at(call, 1), call.list(0));
  return true;
}

bool introduce(Call& call) { return call.give(1, society::introduce(artifact_of(call), call[0])); }

bool post_operation(Call& call) {
  Mind& mind = artifact_of(call);
  const Message message{mind.agent.name, society::vocabulary().operate,
                        call.detach(call.literal(1))};
  if (mind.society.tracing) mind.trace_message(message, name_at(call, 0), true);
  society::dispatch(mind, name_at(call, 0), message);
  return true;
}

bool inform(Call& call) {
  return society::inform(artifact_of(call), name_at(call, 0), facts_at(call, 1), facts_at(call, 2));
}

bool attend(Call& call) { return society::attend(artifact_of(call), name_at(call, 0)); }

bool all_facts(Call& call) { return call.give(0, society::facts_of(artifact_of(call))); }

bool change_facts(Call& call) {
  society::change_facts(artifact_of(call), facts_at(call, 0), facts_at(call, 1));
  return true;
}

bool resolve_path(Call& call) {
  const society::Path path = society::resolve_path(society::text_of_name(call[0], "a workspace"),
                                                   society::text_of_name(call[1], "a name"));
  return call.give(2, path.id) && call.give(3, path.parent) && call.give(4, path.name);
}

bool as_name(Call& call) { return call.give(1, name_at(call, 0)); }

// A string that spells plain data stands for that data. Nothing can become code this way.
bool as_data(Call& call) {
  const Term data = call[0].is_string() ? read_plain_data(call[0].text()) : Term();
  return call.give(1, data ? data : call[0]);
}

bool write_plainly(Call& call) {
  std::string text;
  for (const Term& item : elements(call.list(0))) call.append_text(text, item);
  call.mind().society.print(std::move(text), false, call[1].identical(words.true_atom));
  return true;
}

bool read_organisation(Call& call) {
  Mind& mind = call.mind();
  const Loader& loader = mind.society.loader();
  Problems problems;
  const auto organisation = society::load_organisation(
      std::string(call.string(0)), {}, loader.paths().project_folder, {}, loader.files(), problems);
  if (organisation) problems = organisation->unsupported;
  for (Problem& problem : problems) {
    if (!problem.span.file) throw StepError("action_failed", problem.message);
    mind.society.report(std::move(problem));
  }
  if (!organisation || !problems.empty())
    throw StepError("action_failed", std::string(call.string(0)) + " has errors");
  return call.give(1, society::describe_organisation(*organisation));
}

bool give_up(Call& call) {
  Mind& mind = artifact_of(call);
  mind.society.report({.code = "initial-state", .message = std::string(call.string(0))});
  mind.society.stop(0, 2);
  mind.end_slice();
  return true;
}

constexpr Builtin artifacts_table[] = {
    {.name = ".emit",
     .signature = "+Signal | +Agent, +Signal",
     .doc =
         "In an [artifact](artifacts.md): raises `+Signal` in every agent that focuses on it, or "
         "only in `Agent`. Elsewhere it does nothing.",
     .example = ".emit(tick); .emit(bob, your_turn(3))",
     .run = emit,
     .traits = Builtin::NotInContext},
    {.name = ".refuse",
     .signature = "+Message | +Message, +Reason",
     .doc = "Fails with `error(action_failed)`, `error_msg(Message)` and "
            "`env_failure_reason(Reason)`. In an operation, the agent that called it gets the same "
            "three. A list as `Message` is joined as by `.print`.",
     .example =
         "+{ +!take <- .refuse([\"only \", 2, \" left\"], stock(2)) }; "
         "+{ -!take[error_msg(\"only 2 left\"), env_failure_reason(stock(2))] <- true }; !take",
     .run = refuse,
     .traits = Builtin::NotInContext},
    {.name = ".tenet.done",
     .signature = "?Result, +Caller, +Id",
     .run = operation_done,
     .traits = Builtin::Serves},
    {.name = ".tenet.roll_back", .signature = "?Failure", .run = roll_back},
    {.name = ".tenet.failed", .signature = "?Failure, +Caller, +Id", .run = operation_failed},
    {.name = ".tenet.introduce", .signature = "+Class, -Operations", .run = introduce},
    {.name = ".tenet.post", .signature = "+Artifact, ?Operation", .run = post_operation},
    {.name = ".tenet.inform", .signature = "+Agent, +Removed, +Added", .run = inform},
    {.name = ".tenet.attend", .signature = "+Agent", .run = attend},
    {.name = ".tenet.path",
     .signature = "+Base, +Reference, ?Id, ?Parent, ?Name",
     .run = resolve_path},
    {.name = ".tenet.facts", .signature = "?Facts", .run = all_facts, .reads = Reads::Anything},
    {.name = ".tenet.change_facts", .signature = "+Before, +After", .run = change_facts},
    {.name = ".tenet.name", .signature = "+Text, ?Atom", .run = as_name},
    {.name = ".tenet.data", .signature = "?Value, ?Data", .run = as_data},
    {.name = ".tenet.write", .signature = "?Items, +EndsLine", .run = write_plainly},
    {.name = ".tenet.organisation", .signature = "+File, ?Description", .run = read_organisation},
    {.name = ".tenet.give_up", .signature = "+Message", .run = give_up},
};

}  // namespace

BuiltinGroup artifacts() { return {"Artifacts", artifacts_table}; }

}  // namespace tenet::builtins
