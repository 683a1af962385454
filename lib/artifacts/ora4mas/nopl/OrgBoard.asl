// An organisation: it reads the specification, and makes the boards of groups and schemes.

+!init(File)
   <- .tenet.organisation(File, organisation(Specification, Boards));
      +specification(Specification);
      for (.member(Board, Boards)) { +>own::Board }.

+!createGroup(Name, Type) <- !createGroup(Name, Type, _).
+!createGroup(WrittenName, WrittenType, Id)
   <- !own::create(group, "ora4mas.nopl.GroupBoard", WrittenName, WrittenType, Name, Type, Id);
      +group(Name, Type, Id).

+!createScheme(Name, Type) <- !createScheme(Name, Type, _).
+!createScheme(WrittenName, WrittenType, Id)
   <- !own::create(scheme, "ora4mas.nopl.SchemeBoard", WrittenName, WrittenType, Name, Type, Id);
      +scheme(Name, Type, Id).

+!own::create(Kind, Class, WrittenName, WrittenType, Name, Type, Id)
   <- .tenet.name(WrittenName, Name);
      .tenet.name(WrittenType, Type);
      .my_name(Me);
      if (own::board(Kind, Type, Specification, Facts)) {
          makeArtifact(Name, Class, [Specification, Facts, Me], Id);
      } else {
          .refuse(["the organisation has no ", Kind, " named ", Type]);
      }.

+!destroyGroup(Written)[source(Agent)] : .tenet.name(Written, Name) & group(Name, _, Id)
   <- !own::destroy(Agent, Name, Id).
+!destroyGroup(Name) <- .refuse(["there is no group named ", Name]).

+!destroyScheme(Written)[source(Agent)] : .tenet.name(Written, Name) & scheme(Name, _, Id)
   <- !own::destroy(Agent, Name, Id).
+!destroyScheme(Name) <- .refuse(["there is no scheme named ", Name]).

+!own::destroy(Agent, Name, Id)
   <- destroy[artifact_id(Id), on_behalf_of(Agent)];
      .wait(not group(Name, _, Id) & not scheme(Name, _, Id)).

+!tenet_destroyed(Name) <- .abolish(group(Name, _, _)); .abolish(scheme(Name, _, _)).

+!debug(_).
