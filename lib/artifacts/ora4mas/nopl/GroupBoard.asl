// One group of an organisation. Every change to its roles is checked and made in one operation, so
// no order of requests can break a cardinality.
//
// From the specification:
//   own::type(Type)                   own::role(Role, Least, Most)
//   own::is_a(Role, Ancestor)         own::compatible(Role, Role)
//   own::subgroup(Type, Least, Most)  own::overall(Role, Least, Most), counting subgroups
// Its state:
//   own::players(Role, Count)
//   own::member(member(Agent, Role, Group), Role, Via)   here, or under the subgroup Via
//   own::child(Name, Type, Status, Id)
//   own::listener(Id, Kind, Name)     its parent and its schemes, which hear of each member
{ include("$tenet/society/board.asl") }

own::kind(group).

schemes([]).
subgroups([]).
parentGroup(root).
formationStatus(nok).

+!own::open
   <- for (own::role(Role, _, _)) { +own::players(Role, 0) };
      !own::assess.

+!own::close : own::name(Name)
   <- for (own::listener(Id, _, _)) { .tenet.post(Id, tenet_group_gone(Name)) };
      .my_name(Me);
      for (own::child(_, _, _, Id)) { .tenet.post(Id, tenet_listener_gone(Me)) }.

/* Roles */

+!adoptRole(Role)[source(Agent)] <- !own::command(adoptRole(Agent, Role)).
+!leaveRole(Role)[source(Agent)] <- !own::command(leaveRole(Agent, Role)).
+!setCardinality(Kind, Name, Least, Most)[source(Agent)]
   <- !own::require_owner(Agent, setCardinality);
      !own::command(setCardinality(Kind, Name, Least, Most)).

+!own::command(adoptRole(Who, What)) : own::name(Group)
   <- .tenet.name(Who, Agent);
      .tenet.name(What, Role);
      if (not play(Agent, Role, Group)) { !own::adopt(Agent, Role, Group) }.

+!own::command(leaveRole(Who, What)) : own::name(Group)
   <- .tenet.name(Who, Agent);
      .tenet.name(What, Role);
      if (not play(Agent, Role, Group)) {
          .refuse([Agent, " does not play ", Role, " in ", Group]);
      };
      if (schemes([Scheme|_]) & own::role(Role, Least, _) & own::players(Role, N) & N <= Least) {
          !own::forbid(well_formed_responsible(Group),
                       [Group, " needs ", Least, " of ", Role, " for ", Scheme]);
      };
      !own::leave(Agent, Role, Group).

+!own::command(setCardinality(Kind, What, Least, Most))
    : .tenet.name(Kind, role) & .tenet.name(What, Role) & own::role(Role, _, _) &
      own::players(Role, Count)
   <- !own::bounds(Least, Most, Count);
      -own::role(Role, _, _);
      +own::role(Role, Least, Most);
      !own::assess.

+!own::command(Command) <- .refuse(["a group cannot do ", Command]).

+!own::adopt(Agent, Role, Group)
   <- if (not own::role(Role, _, _)) {
          !own::forbid(role_in_group(Agent, Role, Group), [Group, " has no role ", Role]);
      };
      if (own::role(Role, _, Most) & own::players(Role, Count) & Count >= Most) {
          !own::forbid(role_cardinality(Role, Group, Count + 1, Most),
                       [Group, " may have no more than ", Most, " of ", Role]);
      };
      if (play(Agent, Other, Group) & not own::go_together(Role, Other)) {
          !own::forbid(role_compatibility(Other, Role, Group),
                       [Agent, " plays ", Other, " in ", Group,
                        ", which is not compatible with ", Role]);
      };
      if (not .tenet.attend(Agent)) { .refuse(["there is no agent named ", Agent]) };
      ?own::audience(Agent, Audience);
      +play(Agent, Role, Group)[|Audience];
      !own::count(Role, 1);
      !tenet_members(Group, [member(Agent, Role, Group)], []).

+!own::leave(Agent, Role, Group)
   <- -play(Agent, Role, Group);
      !own::count(Role, -1);
      !tenet_members(Group, [], [member(Agent, Role, Group)]).

+artifact::ended(Agent) <- for (play(Agent, Role, Group)) { !own::leave(Agent, Role, Group) }.

+!own::count(Role, Change) : own::players(Role, Count)
   <- -own::players(Role, Count);
      +own::players(Role, Count + Change).
+!own::count(_, _).

own::go_together(A, B) :- own::is_a(A, B) | own::is_a(B, A).
own::go_together(A, B)
    :- own::is_a(A, X) & own::is_a(B, Y) & (own::compatible(X, Y) | own::compatible(Y, X)).

// From this board itself, or from a subgroup's.
+!tenet_members(Via, Come, Gone) : own::name(Name)
   <- for (.member(Member, Come) & Member = member(_, Role, _)) {
          +>own::member(Member, Role, Via);
      };
      for (.member(Member, Gone)) { -own::member(Member, _, Via) };
      for (own::listener(Id, _, _)) { .tenet.post(Id, tenet_members(Name, Come, Gone)) };
      !own::assess.

/* Formation */

own::ill_formed :- own::role(Role, Least, Most) & own::players(Role, N) & (N < Least | N > Most).
own::ill_formed
    :- own::subgroup(Type, Least, Most) & .count(own::child(_, Type, _, _), N) &
       (N < Least | N > Most).
own::ill_formed :- own::child(_, _, nok, _).
own::ill_formed
    :- own::overall(Role, Least, Most) & .count(own::member(_, Role, _), N) &
       (N < Least | N > Most).

+!own::assess : own::name(Name)
   <- if (own::ill_formed) { Status = nok } else { Status = ok };
      if (not formationStatus(Status)) {
          -+formationStatus(Status);
          for (own::listener(Id, parent, _)) { .tenet.post(Id, tenet_status(Name, Status)) };
      }.

+!own::introduce(Id, Kind, Other) : own::name(Name)
   <- +>own::listener(Id, Kind, Other);
      .findall(Member, own::member(Member, _, _), Members);
      .tenet.post(Id, tenet_members(Name, Members, [])).

+!tenet_listener_gone(Id) : own::listener(Id, Kind, Name)
   <- -own::listener(Id, Kind, Name);
      if (Kind == parent) { -+parentGroup(root) } else { !own::show_schemes }.
+!tenet_listener_gone(_).

/* Subgroups */

+!setParentGroup(Written)
    : parentGroup(root) & not own::seeks_parent & own::name(Name) & own::type(Type)
   <- ?own::neighbour(Written, Parent, Id);
      +own::seeks_parent;
      !own::ask_parent(Id, Name, Type);
      -+parentGroup(Parent);
      !own::introduce(Id, parent, Parent);
      ?formationStatus(Status);
      .tenet.post(Id, tenet_status(Name, Status));
      -own::seeks_parent.
+!setParentGroup(_) : own::name(Name) <- .refuse([Name, " already has a parent"]).

+!own::ask_parent(Id, Name, Type) <- tenet_subgroup(Name, Type)[artifact_id(Id)].
// The wait keeps the removal from being taken back with the failure.
-!own::ask_parent(_, _, _)[error_msg(Why)|Notes]
   <- -own::seeks_parent;
      .wait(0);
      if (.member(env_failure_reason(Reason), Notes)) { .refuse(Why, Reason) }
      else { .refuse(Why) }.

+!tenet_subgroup(Child, Type)[source(Id)] : own::name(Group)
   <- if (not own::subgroup(Type, _, _)) {
          .emit(normFailure(fail(subgroup_in_group(Child, Type, Group))));
          .refuse([Group, " has no subgroups of the type ", Type],
                  reason(fail(subgroup_in_group(Child, Type, Group))));
      };
      if (own::subgroup(Type, _, Most) & .count(own::child(_, Type, _, _), Count) & Count >= Most) {
          !own::forbid(subgroup_cardinality(Type, Group, Count + 1, Most),
                       [Group, " may have no more than ", Most, " subgroups of the type ", Type]);
      };
      +>own::child(Child, Type, nok, Id);
      !own::show_subgroups.

+!tenet_status(Child, Status) : own::child(Child, Type, Former, Id)
   <- -own::child(Child, Type, Former, Id);
      +>own::child(Child, Type, Status, Id);
      !own::assess.

+!tenet_group_gone(Child)
   <- -own::child(Child, _, _, _);
      .findall(Member, own::member(Member, _, Child), Gone);
      !tenet_members(Child, [], Gone);
      !own::show_subgroups.

+!own::show_subgroups
   <- .setof(Child, own::child(Child, _, _, _), Children);
      -+subgroups(Children);
      !own::assess.

/* Schemes */

+!addScheme(Written) <- !own::find_scheme(Written, Scheme, Id); !own::take_on(Scheme, Id).

+!addSchemeWhenFormationOk(Written)
   <- !own::find_scheme(Written, Scheme, Id);
      !!own::take_on_when_formed(Scheme, Id).

+!own::find_scheme(Written, Scheme, Id)
   <- ?own::neighbour(Written, Scheme, Id);
      tenet_is_scheme[artifact_id(Id)].
-!own::find_scheme(Written, _, _) <- .refuse(["there is no scheme named ", Written]).

+!own::take_on_when_formed(Scheme, Id) <- .wait(formationStatus(ok)); !own::take_on(Scheme, Id).

+!own::take_on(_, Id) : own::listener(Id, _, _).
+!own::take_on(Scheme, Id) : own::name(Group)
   <- if (formationStatus(nok)) {
          !own::forbid(well_formed_responsible(Group),
                       [Group, " is not well formed, so it cannot be responsible for ", Scheme]);
      };
      .tenet.post(Id, tenet_responsible(Group));
      !own::introduce(Id, scheme, Scheme);
      !own::show_schemes.

+!removeScheme(Written)
    : .tenet.name(Written, Scheme) & own::listener(Id, scheme, Scheme) & own::name(Group)
   <- !tenet_listener_gone(Id);
      .tenet.post(Id, tenet_group_gone(Group)).
+!removeScheme(Scheme) : own::name(Group) <- .refuse([Group, " is not responsible for ", Scheme]).

+!own::show_schemes
   <- .findall(Scheme, own::listener(_, scheme, Scheme), Schemes);
      -+schemes(Schemes).
