// The artifact `/`, which keeps the workspaces and knows the artifacts in them. It gets each action
// that its caller cannot place. Those come with `in(Workspaces)`, the caller's current one first.
//
//   own::workspace(Id)
//   own::artifact(Id, Workspace, Name, Class, Maker)      once its `init` has ended
//   own::taken(Id)                                        from before then until it is no more
//   own::offers(Operation, Arity, Workspace, Id)

own::workspace(`/main`).

// Each workspace has these from when they are first wanted.
own::standard(console, "cartago.tools.Console",
              [print, println, printWithAgName, printlnWithAgName]).
own::standard(blackboard, "cartago.tools.TupleSpace", [out, in, inp, rd, rdp]).

own::reachable(Places, Reference, Id)
    :- .member(Place, Places) & .tenet.path(Place, Reference, Id, _, _).

/* Workspaces */

+!createWorkspace(Reference)[in([Here|_])]
   <- .tenet.path(Here, Reference, Id, Parent, _);
      if (own::workspace(Id)) { .refuse(["there already is a workspace ", Id]) };
      !own::require_workspace(Parent);
      +own::workspace(Id).

+!own::require_workspace(Id) : own::workspace(Id).
+!own::require_workspace(Id) <- .refuse(["there is no workspace ", Id]).

+!joinWorkspace(Reference)[source(Agent), in(Places)] <- !own::join(Agent, Places, Reference, _).
+!joinWorkspace(Reference, Id)[source(Agent), in(Places)]
   <- !own::join(Agent, Places, Reference, Id).

// Joining again puts the belief first, which makes the workspace the current one.
+!own::join(Agent, Places, Reference, Id)
    : own::reachable(Places, Reference, Id) & own::workspace(Id) & own::membership(Id, Belief)
   <- .eval(_, .tenet.inform(Agent, [Belief], [Belief])).
+!own::join(_, _, Reference, _) <- .refuse(["there is no workspace ", Reference]).

own::membership(Id, joinedWsp(Id, Name, Path))
    :- .tenet.path(Id, ".", _, _, Name) & .concat("", Id, Path).

+!quitWorkspace[source(Agent), in([Here|_])] <- !own::quit(Agent, Here).
+!quitWorkspace(Reference)[source(Agent), in(Places)]
    : own::reachable(Places, Reference, Id) & own::workspace(Id)
   <- !own::quit(Agent, Id).
+!quitWorkspace(Reference) <- .refuse(["there is no workspace ", Reference]).

+!own::quit(Agent, Workspace) : own::membership(Workspace, Belief)
   <- .eval(_, .tenet.inform(Agent, [Belief], []));
      .findall(Id, own::artifact(Id, Workspace, _, _, _), All);
      for (.member(Id, All)) { !own::unfocus(Agent, Id) }.

+!own::unfocus(Agent, Id) <- stopFocus(Id)[on_behalf_of(Agent)].
-!own::unfocus(_, _).  // It was disposed of meanwhile.

/* Artifacts */

+!makeArtifact(Name, Class)[source(Agent), in([Here|_])]
   <- !own::make(Agent, Here, Name, Class, [], _).
+!makeArtifact(Name, Class, Arguments)[source(Agent), in([Here|_])]
   <- !own::make(Agent, Here, Name, Class, Arguments, _).
+!makeArtifact(Name, Class, Arguments, Id)[source(Agent), in([Here|_])]
   <- !own::make(Agent, Here, Name, Class, Arguments, Id).

+!own::make(Maker, Here, Reference, Written, Arguments, Made)
   <- .tenet.path(Here, Reference, Id, Workspace, Name);
      .tenet.name(Written, Atom);
      .concat("", Atom, Class);
      !own::require_workspace(Workspace);
      if (not .list(Arguments)) {
          .refuse(["an artifact's arguments are a list, not ", Arguments]);
      };
      while (own::taken(Id)) {
          if (.tenet.is_alive(Id)) {
              .refuse(["there already is an artifact ", Id],
                      makeArtifactFailure("artifact_already_present", Reference));
          };
          // On a cluster, the news that it has ended may still be on its way.
          .wait(not own::taken(Id));
      };
      !own::create(Id, Class);
      +own::taken(Id);
      !own::start(Id, Class, Arguments, Maker, Operations);
      +>own::artifact(Id, Workspace, Name, Class, Maker);
      for (.member(operation(Operation, Arity), Operations)) {
          +>own::offers(Operation, Arity, Workspace, Id);
      };
      // The artifact exists, so a mismatch must not take these facts back.
      if (.ground(Made)) { .wait(0) };
      Made = Id.

+!own::create(Id, Class) <- .concat("artifact:", Class, Source); .create_agent(Id, Source).
-!own::create(_, Class)[error_msg(Why)]
   <- .refuse(Why, makeArtifactFailure("unknown_artifact_template", Class)).

+!own::start(Id, Class, Arguments, Maker, Operations)
   <- tenet_start(Class, Arguments, Operations)[artifact_id(Id), on_behalf_of(Maker)].
-!own::start(Id, _, _, _, _)[error_msg(Why)]
   <- .eval(_, .kill_agent(Id));
      .refuse([Id, " could not start: ", Why], makeArtifactFailure("init_failed", Id)).

+!disposeArtifact(Id) : .atom(Id) & own::artifact(Id, _, _, _, _) <- tenet_stop[artifact_id(Id)].
+!disposeArtifact(Id) <- .refuse(["there is no artifact ", Id]).

+artifact::ended(Id)
   <- .abolish(own::taken(Id));
      .abolish(own::artifact(Id, _, _, _, _));
      .abolish(own::offers(_, _, _, Id)).

+!linkArtifacts(From, Port, To) : .atom(To) & own::artifact(To, _, _, _, _)
   <- .tenet.name(Port, Name);
      tenet_link(Name, To)[artifact_id(From)].
+!linkArtifacts(_, _, To) <- .refuse(["there is no artifact ", To]).

/* Finding them */

+!lookupArtifact(Reference, Id)[in(Places)] <- !own::find(Places, Reference, Id).

+!own::find(Places, Reference, Found)
    : own::reachable(Places, Reference, Id) & own::artifact(Id, _, _, _, _)
   <- Found = Id.
+!own::find([Here|_], Reference, Id)
    : .tenet.path(Here, Reference, Id, Workspace, Name) & own::standard(Name, _, _)
   <- !own::provide(Workspace, Name, Id).
+!own::find(Places, Reference, _)
   <- .refuse(["there is no artifact named ", Reference, " in ", Places],
              artifact_not_found(Reference)).

+!own::provide(Workspace, Name, Id) : .tenet.path(Workspace, Name, Id, _, _) & own::taken(Id)
   <- .wait(own::artifact(Id, _, _, _, _) | not own::taken(Id)).
+!own::provide(Workspace, Name, Id) : own::standard(Name, Class, _)
   <- !own::make(`/`, Workspace, Name, Class, [], Id).

+!lookupArtifactByType(Written, Id)[in(Places)]
    : .tenet.name(Written, Atom) & .concat("", Atom, Class) & .member(Workspace, Places) &
      own::artifact(Id, Workspace, _, Class, _).
+!lookupArtifactByType(Class, _) <- .refuse(["there is no artifact of the class ", Class]).

+!getCurrentArtifacts(Names)[in([Here|_])]
   <- .findall(Text, own::artifact(_, Here, Name, _, _) & .concat("", Name, Text), Names).

+!focusWhenAvailable(Reference)[in([Here|_])|Notes]
   <- .tenet.path(Here, Reference, Id, _, _);
      .wait(own::artifact(Id, _, _, _, _));
      .fail(moved(Id, focus(Id)[|Notes])).

// Failing with `moved` has the caller send the operation elsewhere.
+!tenet_route(Operation)[named(Name), in(Places)]
   <- !own::find(Places, Name, Id);
      .fail(moved(Id, Operation)).
+!tenet_route(Operation)[source(Agent), in(Places)]
    : Operation =.. [_, Name, Arguments, _] & .length(Arguments, Arity) &
      .member(Workspace, Places) & own::provider(Agent, Name, Arity, Workspace, Id)
   <- .fail(moved(Id, Operation)).
+!tenet_route(Operation)[in([Here|_])]
    : Operation =.. [_, Name, _, _] & own::standard(Standard, _, Names) & .member(Name, Names)
   <- !own::provide(Here, Standard, Id);
      .fail(moved(Id, Operation)).
+!tenet_route(Operation) <- .fail(moved(environment, Operation)).

own::provider(Agent, Name, Arity, Workspace, Id)
    :- own::artifact(Id, Workspace, _, _, Agent) & own::has(Name, Arity, Workspace, Id).
own::provider(_, Name, Arity, Workspace, Id) :- own::has(Name, Arity, Workspace, Id).

own::has(Name, Arity, Workspace, Id)
    :- own::offers(Name, Arity, Workspace, Id) | own::offers(Name, -1, Workspace, Id).

/* What a .jcm project asks for. After an edit to the project, only its new steps are taken. */

+!awaitProject <- .wait(own::ready).

+!own::set_up(Steps)
   <- -own::ready;
      for (.member(step(Place, Agents, Artifact, Operation), Steps)) {
          if (not own::taken_step(Agents, Artifact, Operation)) {
              !own::take_step(Place, Agents, Artifact, Operation);
              +own::taken_step(Agents, Artifact, Operation);
          };
      };
      +own::ready.

+!own::take_step(_, Agents, Artifact, Operation)
   <- for (own::among(Agents, Agent)) { Operation[artifact_id(Artifact), on_behalf_of(Agent)] }.
-!own::take_step(Place, _, _, _)[error_msg(Why)]
   <- .concat(Place, ": ", Why, Message);
      .tenet.give_up(Message);
      .wait(own::ready).

own::among(numbered(Stem, Count), Agent)
    :- .range(Number, 1, Count) & .concat(Stem, Number, Text) & .tenet.name(Text, Agent).
own::among(Agent, Agent) :- .atom(Agent).
