// What the boards of groups and schemes have in common. Each adds a plan for `own::open`, which
// follows once the facts of its specification are believed in the namespace `own`.

// Made by an organisation's board.
+!init(Specification, Facts, Organisation)
   <- +own::organisation(Organisation);
      !own::load(Specification, Facts).

// Made by an agent, from a file.
+!init(File, Written) : own::kind(Kind)
   <- .tenet.name(Written, Type);
      .tenet.organisation(File, organisation(_, Boards));
      if (.member(board(Kind, Type, Specification, Facts), Boards)) {
          !own::load(Specification, Facts);
      } else {
          .refuse([File, " has no ", Kind, " named ", Type]);
      }.

+!own::load(Specification, Facts)
   <- +specification(Specification);
      for (.member(Fact, Facts)) { +>own::Fact };
      if (Specification =.. [_, _, [_, _, _, properties(Properties)], _] &
          .member(property(visibility, own), Properties)) {
          +own::is_discreet;
      };
      !own::open.

// The annotations for a fact or a signal that concerns one agent.
own::audience(_, []) :- not own::is_discreet.
own::audience(Agent, [to(Agent)|Owners])
    :- own::is_discreet & .findall(to(Owner), own::owner(Owner) & Owner \== Agent, Owners).

own::name(Name) :- artifact::identity(Name, _, _).

own::neighbour(Written, Name, Id)
    :- artifact::identity(_, _, Workspace) & .tenet.path(Workspace, Written, Id, _, Name).

// Refuses the operation, unless the specification says to ignore the rule.
+!own::forbid(Breach, _) : Breach =.. [_, Rule, _, _] & own::ignored(Rule).
+!own::forbid(Breach, Message)
   <- if (not own::is_discreet) { .emit(normFailure(fail(Breach))) };
      .refuse(Message, reason(fail(Breach))).

+!own::require_owner(Agent, _) : Agent == `/` | not own::owner(_) | own::owner(Agent).
+!own::require_owner(Agent, What) : own::owner(Owner) & own::name(Name)
   <- .refuse([Agent, " may not ", What, " ", Name, ", which belongs to ", Owner],
              reason(not_allowed_to_start(What))).

+!setOwner(Written)[source(Agent)]
   <- !own::require_owner(Agent, setOwner);
      .tenet.name(Written, Owner);
      -+own::owner(Owner).

+!admCommand(Text)[source(Agent)]
   <- !own::require_owner(Agent, admCommand);
      .tenet.data(Text, Command);
      !own::command(Command).

+!own::bounds(Least, Most, Now)
    : .number(Least) & .number(Most) & Least >= 0 & Least <= Most & Now <= Most.
+!own::bounds(Least, Most, Now)
   <- .refuse(["from ", Least, " to ", Most, " is no cardinality for what ", Now, " agents have"]).

// It opens a window in JaCaMo.
+!debug(_).

+!destroy[source(Agent)] <- !own::require_owner(Agent, destroy); !!tenet_stop.

+!dispose : own::name(Name)
   <- !own::close;
      .emit(destroyed(Name));
      for (own::organisation(Organisation)) { .tenet.post(Organisation, tenet_destroyed(Name)) }.
