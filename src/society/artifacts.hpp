// Artifacts, as hidden agents.
//
// An artifact's facts in the default namespace are its observable properties, and its plans for
// goals there are its operations. An operation is a message and an answer, and so is what an
// observer perceives. Who observes what is in beliefs. So all of it is stored, copied, traced and
// replayed as any agent is. The workspaces are kept by one more artifact,
// lib/artifacts/tenet/Workspaces.asl.
#pragma once

#include "mind/mediator.hpp"
#include "mind/mind.hpp"
#include "society/vocabulary.hpp"

namespace tenet::society {

const Mediator& mediator();

// mediator.cpp
// False if there is no such agent. It leaves the tracing to the caller.
bool dispatch(Mind& mind, const Term& receiver, Message message);
// Calls `visit` with the arguments of each fact that has `first` as its first, or of every fact.
void for_each_fact(const Mind& mind, const Term& functor, const Term& first,
                   const std::function<void(std::span<const Term>)>& visit);

// paths.cpp
struct Path {
  Term id;
  Term parent;
  Term name;
};
// `reference` is absolute, or starts from the workspace `base`. It may have `.` and `..`.
Path resolve_path(std::string_view base, std::string_view reference);
// The characters of a string or an atom. Throws if it is neither; `what` names it.
std::string_view text_of_name(const Term& term, std::string_view what);

// calling.cpp: the side of the agent that acts.
void call_operation(Mind& mind, Intention& intention, const Term& action);
// False unless the message is a well-formed answer to an operation.
bool read_answer(Mind& mind, const Message& message);

// operations.cpp: the side of the artifact.
struct Caller {
  Term name;
  std::uint64_t id = 0;  // Zero if it does not wait for an answer.
};
// Gives the artifact its identity. Returns the list of its operations.
Term introduce(Mind& mind, const Term& class_name);
void accept_operation(Mind& mind, const Message& message);
void answer(Mind& mind, const Caller& caller, const Term& result);
// `failure` has the annotations of the failure event. The first takes back what the operation has
// changed since it last waited. The second is a step later, when what is derived has caught up.
void roll_back(Mind& mind, const Term& failure);
void answer_failure(Mind& mind, const Caller& caller, const Term& failure);
// For an artifact that is ending.
void refuse_all_operations(Mind& mind);

// hosting.cpp: for an artifact whose operations are the host's.
// Its properties and its private facts, by predicate and then oldest first, without `source(self)`.
Term facts_of(const Mind& mind);
void change_facts(Mind& mind, const Term& before, const Term& after);

// observing.cpp
void add_observer(Mind& mind, const Term& agent, const Term& space);
// From every namespace, if `space` is none.
void remove_observer(Mind& mind, const Term& agent, const Term& space);
void dismiss_observers(Mind& mind);
// `audience` is an agent, or none for every observer.
void emit(Mind& mind, const Term& signal, const Term& audience);
void publish(Mind& mind);
// Changes the beliefs of an agent that need not be an observer. False if there is no such agent.
bool inform(Mind& mind, const Term& agent, const Term& removed, const Term& added);
// Has the artifact hear of it when the agent ends, as it would of an observer.
bool attend(Mind& mind, const Term& agent);
void perceive_message(Mind& mind, const Message& message);
// Removes the fact that is exactly this one, annotations included. False if there is none.
bool remove_fact(Mind& mind, const Term& fact);

}  // namespace tenet::society
