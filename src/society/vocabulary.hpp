// The symbols that the C++ of this layer shares with the AgentSpeak in lib/.
#pragma once

#include "term/term.hpp"

namespace tenet::society {

struct Vocabulary {
  Vocabulary();

  // The artifact that keeps the workspaces, and the workspace that every agent is in.
  Term hub, main;

  // Performatives. The content of each is:
  Term operate;      // the operation;
  Term done;         // the operation with its outputs filled in, or `true`;
  Term failed;       // `failure(Message, Reasons)`;
  Term moved;        // `moved(Artifact, Operation)`, to send instead;
  Term observation;  // a list of `+Fact`, `-Fact` and `signal(Literal)`;
  Term ended;        // nothing: the sender is no more.
  Term failure, move, signal;

  // An artifact's own beliefs and goals.
  Term perform;    // artifact::perform(Goal, Result, Caller, Id)
  Term observer;   // artifact::observer(Agent, Namespace)
  Term identity;   // artifact::identity(Name, Class, Workspace)
  Term face;       // artifact::face(Operations, Annotations)
  Term has_ended;  // artifact::ended(Agent)
  // An observer's beliefs.
  Term in_focus;  // artifact::focus(Artifact, Namespace, Operations)
  Term focusing, joined;
  Term from_perception;  // [percept_type(obs_prop), source(percept)]

  Term focus, stop_focus, route, stop;
  Term operation;  // operation(Name, Arity), where any arity is -1.
  Term variadic;

  // Annotations.
  Term artifact_id, artifact_name, workspace, percept_type;
  Term in, named, space, on_behalf_of, to, failure_reason;
  Term is_property, is_signal;
};

// Made on first use, so that a program without artifacts does not pay for it.
const Vocabulary& vocabulary();

}  // namespace tenet::society
