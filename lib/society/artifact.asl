// What every artifact has besides its own source. src/society/operations.cpp has the other half.

@[tenet_builtin]
+!artifact::perform(Goal, Result, Caller, Id) <- !Goal; .tenet.done(Result, Caller, Id).
@[tenet_builtin]
-!artifact::perform(_, _, Caller, Id)[|Failure]
   <- .tenet.roll_back(Failure);
      .tenet.failed(Failure, Caller, Id).

@[tenet_builtin]
+!tenet_start(Class, Arguments, Operations)[source(Maker)]
   <- .tenet.introduce(Class, Operations);
      Init =.. [init, Arguments, [source(Maker)]];
      if (.relevant_plans({ +!Init }, [_|_])) {
          !Init;
      } elif (.relevant_plans({ +!tenet_init(_) }, [_|_])) {
          !tenet_init(Arguments)[source(Maker)];
      } elif (Arguments \== []) {
          .refuse([Class, " has no plan for +!init that takes ", Arguments]);
      }.

@[tenet_builtin]
+!tenet_stop
   <- if (.relevant_plans({ +!dispose }, [_|_])) { !dispose };
      .my_name(Me);
      .kill_agent(Me).

@[tenet_builtin] +!tenet_link(Port, Other) <- +>artifact::link(Port, Other).

// Performs an operation on each artifact that is linked to the port.
@[tenet_builtin]
+!artifact::call(Port, Operation) : .tenet.name(Port, Name) & artifact::link(Name, _)
   <- .findall(Other, artifact::link(Name, Other), All);
      !artifact::call_each(All, Operation).
@[tenet_builtin] +!artifact::call(Port, _) <- .refuse(["nothing is linked to the port ", Port]).

@[tenet_builtin] +!artifact::call_each([], _).
@[tenet_builtin]
+!artifact::call_each([Other|Rest], Operation)
   <- Operation[artifact_id(Other)];
      !artifact::call_each(Rest, Operation).
