// From an action in a plan to the artifact that is to perform it, and back.
#include <fmt/format.h>

#include "society/artifacts.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"

namespace tenet::society {
namespace {

// What the annotations of an action say of where it goes.
struct Address {
  Term artifact;
  Term name;
  Term workspace;
  Term other_annotations = Term::nil();
};

Term id_from(const Term& term, std::string_view what) {
  const std::string_view text = text_of_name(term, what);
  if (!text.starts_with('/'))
    throw StepError("wrong_arguments",
                    fmt::format("{} must be an id such as /main/shop, not {}", what, text));
  return term.is_atom() ? term : Term::atom(text);
}

Term joined_workspace(const Mind& mind, const Term& name) {
  const std::string_view text = text_of_name(name, "the workspace");
  if (text.starts_with('/')) return Term::atom(text);
  Term found = text == "main" ? vocabulary().main : Term();
  for_each_fact(mind, vocabulary().joined, {}, [&](auto joined) {
    if (!found && joined[0].is_atom() && joined[1].is_atom() && joined[1].name() == text)
      found = joined[0];
  });
  if (found) return found;
  throw StepError("action_failed", fmt::format("the agent has joined no workspace named {}", text));
}

Address read_address(const Mind& mind, const Term& annotations) {
  Address address;
  ListBuilder others;
  for (const Term& note : elements(annotations)) {
    const std::string_view key = note.is_literal() && note.arity() == 1 ? note.name() : "";
    if (key == "artifact_id" || key == "aid") {
      address.artifact = id_from(note[0], "the artifact");
    } else if (key == "artifact_name" || key == "art") {
      address.name = Term::atom(text_of_name(note[0], "the artifact's name"));
    } else if (key == "wid") {
      address.workspace = id_from(note[0], "the workspace");
    } else if (key == "wsp") {
      address.workspace = joined_workspace(mind, note[0]);
    } else if (key != "source") {
      others.add(note);
    }
  }
  address.other_annotations = others.finish();
  return address;
}

bool offers(const Term& operations, const Term& action) {
  return std::ranges::any_of(elements(operations), [&](const Term& each) {
    return each.has(vocabulary().operation) && each[0].is_atom() &&
           each[0].name() == action.name() &&
           (each[1].number() < 0 || each[1].number() == action.arity());
  });
}

bool is_in(const Term& artifact, const Term& workspace) {
  const std::string_view path = artifact.name();
  return path.substr(0, path.rfind('/')) == workspace.name();
}

// The latest to be focused on, preferring those in the action's namespace. None if there is none.
Term focused_artifact_for(const Mind& mind, const Term& action, const Term& workspace) {
  const BeliefTable* table = mind.agent.beliefs.find(vocabulary().in_focus);
  if (table == nullptr) return {};
  const Term space = space_of(action);
  Term second_best;
  for (Row row = table->first(); row != no_row; row = table->next(row)) {
    const std::span<const Term> focus = table->arguments(row);
    const bool is_best = focus[1].identical(space);
    if ((!is_best && second_best) || !focus[0].is_atom() ||
        (workspace && !is_in(focus[0], workspace)) || !offers(focus[2], action))
      continue;
    if (is_best) return focus[0];
    second_best = focus[0];
  }
  return second_best;
}

// Where the hub is to look, the current workspace first.
Term workspaces_of(const Mind& mind) {
  const Vocabulary& v = vocabulary();
  ListBuilder all;
  for_each_fact(mind, v.joined, {}, [&](auto joined) { all.add(joined[0]); });
  for_each_fact(mind, v.identity, {}, [&](auto identity) { all.add(identity[2]); });
  if (all.items().empty() || !all.items().back().identical(v.main)) all.add(v.main);
  return all.finish();
}

Term artifact_for(const Mind& mind, const Term& action, const Address& address) {
  if (address.artifact) return address.artifact;
  Term found;
  if (!address.name) {
    found = focused_artifact_for(mind, action, address.workspace);
  } else if (address.workspace) {
    found = resolve_path(address.workspace.name(), address.name.name()).id;
  }
  return found && (!address.name || mind.society.has_agent(found)) ? found : vocabulary().hub;
}

void send_operation(Mind& mind, Intention& intention, const Term& artifact, const Term& operation) {
  const std::uint64_t id = intention.wait.serial;
  intention.wait.answers = artifact;
  Message message{mind.signature(), vocabulary().operate,
                  operation.is_open() ? renumbered(operation) : operation, id * 2};
  if (mind.society.tracing) mind.trace_message(message, artifact, true);
  if (!dispatch(mind, artifact, std::move(message)))
    mind.receive({.id = id, .failure = fmt::format("there is no artifact {}", artifact.name())});
}

// No artifact has the operation.
void pass_to_environment(Mind& mind, Intention& intention) {
  Wait& wait = intention.wait;
  wait.answers = {};
  if (mind.ask_environment(intention)) return;
  mind.receive(
      {.id = wait.serial,
       .failure = fmt::format("no artifact in the agent's workspaces has the operation {}/{}",
                              wait.subject.name(), wait.subject.arity())});
}

}  // namespace

void call_operation(Mind& mind, Intention& intention, const Term& action) {
  const Vocabulary& v = vocabulary();
  const Address address =
      action.annotations().is_nil() ? Address() : read_address(mind, action.annotations());
  const Term bare = action.annotations().is_nil() ? action : with_annotations(action, Term::nil());
  Term operation = bare.is_qualified() ? with_space(bare, words.default_space) : bare;
  const bool is_about_focus = operation.has(v.focus) || operation.has(v.stop_focus);
  const Term artifact =
      is_about_focus ? id_from(action[0], "the artifact") : artifact_for(mind, action, address);

  Term notes = address.other_annotations;
  if (action.is_qualified() && (is_about_focus || artifact.identical(v.hub)))
    notes = Term::cons(Term::structure(v.space, {space_of(action)}), notes);
  if (artifact.identical(v.hub)) {
    const Term places = address.workspace ? list_of({address.workspace}) : workspaces_of(mind);
    notes = Term::cons(Term::structure(v.in, {places}), notes);
    if (address.name) notes = Term::cons(Term::structure(v.named, {address.name}), notes);
  }
  if (!notes.is_nil()) operation = with_annotations(operation, annotation_set(notes));

  mind.await_action(intention, address.other_annotations.is_nil()
                                   ? bare
                                   : with_annotations(bare, address.other_annotations));
  send_operation(mind, intention, artifact, operation);
}

bool read_answer(Mind& mind, const Message& message) {
  const Vocabulary& v = vocabulary();
  const Term& content = message.content;
  const bool is_done = message.performative.identical(v.done) && content.is_literal();
  const bool is_failed =
      message.performative.identical(v.failed) && content.has(v.failure) && content[0].is_string();
  const bool is_moved = message.performative.identical(v.moved) && content.has(v.move) &&
                        content[0].is_atom() && content[1].is_literal();
  if (!is_done && !is_failed && !is_moved) return false;

  const std::uint64_t id = message.reply_to / 2;
  Intention* intention = mind.waiting_for(Wait::Kind::Action, id);
  // It may have been dropped meanwhile.
  if (intention == nullptr || !intention->wait.answers.identical(message.sender())) return true;
  if (mind.society.tracing) {
    mind.trace_message(message, message.sender(), false);
    intention->duties().latest = mind.cause;
  }
  if (is_moved) {
    is_artifact_name(content[0]) ? send_operation(mind, *intention, content[0], content[1])
                                 : pass_to_environment(mind, *intention);
  } else if (is_failed) {
    mind.receive({.id = id,
                  .failure = std::string(content[0].text()),
                  .reason = content[1].is_cons() ? content[1].head() : Term()});
  } else {
    const Term& action = intention->wait.subject;
    const bool has_outputs = action.is_open() && content.arity() == action.arity();
    mind.receive({.id = id,
                  .succeeded = true,
                  .action = has_outputs ? renumbered(make_literal(action.functor(), content.args(),
                                                                  action.annotations()))
                                        : Term()});
  }
  return true;
}

}  // namespace tenet::society
