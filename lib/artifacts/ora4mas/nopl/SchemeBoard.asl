// One scheme of an organisation: who has committed to its missions, how far its goals have got, and
// the obligations that follow. Each change reviews only the missions, goals and agents that it
// touches.
//
// From the specification:
//   own::mission(Mission, Least, Most)     own::part(Mission, Goal)
//   own::goal(Goal, Type, Needed, Ms)      Needed is `all` or a number of agents
//   own::parent(Goal, Parent)              own::option(Goal, Subgoal), for a choice
//   own::after(Goal, Earlier)              own::argument(Goal, Name), own::value(Goal, Name, Value)
//   own::norm(Norm, Role, Kind, Mission, Ms)            own::is_a(Role, Ancestor)
// Its state:
//   own::group(Name, Id)                   own::plays(Agent, Role, Group, Via)
//   own::takers(Mission, Count)            own::phase(Mission, needed | open | closed)
//   own::progress(Goal, Committed, Done, State), which `goalState` shows
//   own::well_formed                       own::satisfied(Goal)
//   own::done(Goal, Agent)                 own::owes(Goal, Agent): committed, and not done
//   own::due(Agent, What, Terms): an obligation that the present operation is about to impose
//   own::lapsed(Agent, What): the obligation was violated, and is not to arise again at once
{ include("$tenet/society/board.asl") }

own::kind(scheme).

groups([]).

+!own::open : own::name(Scheme)
   <- for (own::goal(Goal, _, _, _)) { !own::note(Goal, [], [], waiting) };
      for (own::value(Goal, Name, Value)) { +>goalArgument(Scheme, Goal, Name, Value) };
      for (own::mission(Mission, _, _)) { +own::takers(Mission, 0); !own::review_mission(Mission) };
      !own::review_formation.

+!own::close
   <- for (obligation(Agent, _, What, _)) { !own::end(Agent, What, oblInactive) };
      .my_name(Me);
      for (own::group(_, Id)) { .tenet.post(Id, tenet_listener_gone(Me)) }.

/* What agents ask for */

+!commitMission(Mission)[source(Agent)] <- !own::command(commitMission(Agent, Mission)).
+!leaveMission(Mission)[source(Agent)] <- !own::command(leaveMission(Agent, Mission)).
+!goalAchieved(Goal)[source(Agent)] <- !own::command(goalDone(Agent, Goal)).
+!resetGoal(Goal) <- !own::command(resetGoal(Goal)).
+!setCardinality(Kind, Name, Least, Most)[source(Agent)]
   <- !own::require_owner(Agent, setCardinality);
      !own::command(setCardinality(Kind, Name, Least, Most)).

+!setArgumentValue(Written, Key, Given) : own::name(Scheme)
   <- !own::find_goal(Written, Goal);
      .tenet.name(Key, Atom);
      .concat("", Atom, Name);
      if (not own::argument(Goal, Name)) { .refuse([Goal, " has no argument named ", Name]) };
      .tenet.data(Given, Value);
      -goalArgument(Scheme, Goal, Name, _);
      +goalArgument(Scheme, Goal, Name, Value).

+!own::command(Command) <- !own::do(Command); !own::impose.

+!own::do(commitMission(Who, What)) : own::name(Scheme)
   <- .tenet.name(Who, Agent);
      !own::find_mission(What, Mission);
      if (not commitment(Agent, Mission, Scheme)) { !own::commit(Agent, Mission, Scheme) }.

+!own::do(leaveMission(Who, What)) : own::name(Scheme)
   <- .tenet.name(Who, Agent);
      !own::find_mission(What, Mission);
      if (not commitment(Agent, Mission, Scheme)) {
          .refuse([Agent, " is not committed to ", Mission, " in ", Scheme]);
      };
      if (not own::accomplished(Mission)) {
          !own::forbid(mission_left(Agent, Mission, Scheme),
                       [Agent, " may not leave ", Mission, " before its goals are satisfied"]);
      };
      !own::release(Agent, Mission, Scheme).

+!own::do(goalDone(Who, What)) : own::name(Scheme)
   <- .tenet.name(Who, Agent);
      !own::find_goal(What, Goal);
      if (not own::assigned(Goal, Agent)) {
          !own::forbid(ach_not_committed_goal(Scheme, Goal, Agent),
                       [Agent, " has no mission in ", Scheme, " with the goal ", Goal]);
      };
      if (not own::ready(Goal) & not own::satisfied(Goal)) {
          !own::forbid(ach_not_enabled_goal(Scheme, Goal, Agent),
                       [Goal, " is not enabled yet in ", Scheme]);
      };
      if (not own::done(Goal, Agent)) { !own::record(Agent, Goal, Scheme) }.

+!own::do(goalSatisfied(What)) <- !own::find_goal(What, Goal); !own::satisfy(Goal).

+!own::do(resetGoal(What))
   <- !own::find_goal(What, Goal);
      !own::reset(Goal);
      .abolish(own::was_reset(_));
      for (own::mission(Mission, _, _)) { !own::review_mission(Mission) };
      !own::review_formation;
      for (own::goal(Each, _, _, _)) { !own::review_goal(Each) }.

+!own::do(setCardinality(Kind, What, Least, Most)) : .tenet.name(Kind, mission)
   <- !own::find_mission(What, Mission);
      ?own::takers(Mission, Count);
      !own::bounds(Least, Most, Count);
      -own::mission(Mission, _, _);
      +>own::mission(Mission, Least, Most);
      !own::review_mission(Mission);
      !own::review_formation.

+!own::do(Command) <- .refuse(["a scheme cannot do ", Command]).

+!own::find_goal(Written, Goal) : .tenet.name(Written, Goal) & own::goal(Goal, _, _, _).
+!own::find_goal(Written, _) : own::name(Scheme) <- .refuse([Scheme, " has no goal ", Written]).

+!own::find_mission(Written, Mission) : .tenet.name(Written, Mission) & own::mission(Mission, _, _).
+!own::find_mission(Written, _) : own::name(Scheme)
   <- .refuse([Scheme, " has no mission ", Written]).

/* What the responsible groups report */

+!tenet_is_scheme.

+!tenet_responsible(Group)[source(Id)] <- +>own::group(Group, Id); !own::show_groups.

+!tenet_group_gone(Via)
   <- -own::group(Via, _);
      !own::show_groups;
      .findall(member(Agent, Role, Group), own::plays(Agent, Role, Group, Via), Gone);
      !tenet_members(Via, [], Gone).

+!own::show_groups <- .findall(Group, own::group(Group, _), Groups); -+groups(Groups).

+!tenet_members(Via, Come, Gone)
   <- for (.member(member(Agent, Role, Group), Come)) { +>own::plays(Agent, Role, Group, Via) };
      for (.member(member(Agent, Role, Group), Gone)) { -own::plays(Agent, Role, Group, Via) };
      for (.member(member(Agent, _, _), Gone) & commitment(Agent, Mission, Scheme) &
           not own::applies(_, _, Agent, Mission, _)) {
          !own::release(Agent, Mission, Scheme);
      };
      for ((.member(member(Agent, Role, _), Come) | .member(member(Agent, Role, _), Gone)) &
           own::is_a(Role, Ancestor) & own::norm(_, Ancestor, _, Mission, _)) {
          !own::review_offer(Agent, Mission);
      };
      !own::impose.

own::applies(Norm, Kind, Agent, Mission, Ms)
    :- own::plays(Agent, Role, _, _) & own::is_a(Role, Ancestor) &
       own::norm(Norm, Ancestor, Kind, Mission, Ms).

/* Missions */

own::accomplished(Mission)
    :- own::part(Mission, _) & not (own::part(Mission, Goal) & not own::satisfied(Goal)).

own::assigned(Goal, Agent) :- own::part(Mission, Goal) & commitment(Agent, Mission, _).

+!own::commit(Agent, Mission, Scheme) : own::takers(Mission, Count) & own::mission(Mission, _, Most)
   <- if (not own::applies(_, _, Agent, Mission, _)) {
          !own::forbid(mission_permission(Agent, Mission, Scheme),
                       [Agent, " has no role that permits ", Mission, " in ", Scheme]);
      };
      if (Count >= Most) {
          !own::forbid(mission_cardinality(Mission, Scheme, Count + 1, Most),
                       ["no more than ", Most, " may commit to ", Mission, " in ", Scheme]);
      };
      .findall(Goal, own::part(Mission, Goal) & not own::assigned(Goal, Agent), Goals);
      ?own::audience(Agent, Audience);
      +commitment(Agent, Mission, Scheme)[|Audience];
      !own::count(Mission, 1);
      !own::end(Agent, committed(Agent, Mission, Scheme), oblFulfilled);
      !own::review_offer(Agent, Mission);
      for (.member(Goal, Goals)) {
          ?own::progress(Goal, Committed, Done, State);
          !own::note(Goal, [Agent|Committed], Done, State);
          if (not own::done(Goal, Agent)) {
              +>own::owes(Goal, Agent);
              !own::review_duty(Agent, Goal);
          };
      };
      !own::review_mission(Mission);
      !own::review_formation.

+!own::release(Agent, Mission, Scheme)
   <- -commitment(Agent, Mission, Scheme);
      !own::count(Mission, -1);
      for (own::part(Mission, Goal) & not own::assigned(Goal, Agent)) {
          ?own::progress(Goal, Committed, Done, State);
          .delete(Agent, Committed, Others);
          !own::note(Goal, Others, Done, State);
          -own::owes(Goal, Agent);
          !own::review_duty(Agent, Goal);
          if (own::complete(Goal)) { !own::satisfy(Goal) };
      };
      !own::review_mission(Mission);
      !own::review_offer(Agent, Mission);
      !own::review_formation.

+!own::count(Mission, Change)
   <- -own::takers(Mission, Count);
      +own::takers(Mission, Count + Change).

+!own::review_mission(Mission) : own::mission(Mission, Least, Most) & own::takers(Mission, Count)
   <- if (Count >= Most | own::accomplished(Mission)) { Phase = closed }
      elif (Count < Least) { Phase = needed }
      else { Phase = open };
      if (not own::phase(Mission, Phase)) {
          -own::phase(Mission, _);
          +own::phase(Mission, Phase);
          .abolish(own::lapsed(_, committed(_, Mission, _)));
          !own::review_offers(Mission);
      }.

+!own::review_formation
   <- .eval(Is, not own::phase(_, needed));
      .eval(Was, own::well_formed);
      if (Is \== Was) {
          if (Is) { +own::well_formed } else { -own::well_formed };
          for (own::phase(Mission, open)) { !own::review_offers(Mission) };
          for (own::goal(Goal, _, _, _)) { !own::review_goal(Goal) };
      }.

+!own::review_offers(Mission)
   <- for (own::norm(_, Ancestor, _, Mission, _) & own::is_a(Role, Ancestor) &
           own::plays(Agent, Role, _, _)) {
          !own::review_offer(Agent, Mission);
      }.

// An obligation to commit arises while the mission lacks agents, and lasts until the scheme is well
// formed. Otherwise whoever a norm applies to has a permission, while there is room.
+!own::review_offer(Agent, Mission) : own::name(Scheme) & What = committed(Agent, Mission, Scheme)
   <- .eval(IsFree, not commitment(Agent, Mission, Scheme) & not own::phase(Mission, closed));
      if (IsFree & not own::lapsed(Agent, What) &
          own::applies(Norm, obligation, Agent, Mission, Ms) &
          (own::phase(Mission, needed) | not own::well_formed & obligation(Agent, _, What, _))) {
          -permission(Agent, _, What, _);
          !own::oblige(Agent, not well_formed(Scheme), What, Norm, Mission, Ms);
      } elif (IsFree & own::applies(Norm, _, Agent, Mission, _) & own::plays(Agent, _, _, Group)) {
          !own::end(Agent, What, oblInactive);
          if (not permission(Agent, _, What, _)) {
              ?own::notes(Agent, Norm, Mission, Notes);
              +permission(Agent, responsible(Group, Scheme), What, never)[|Notes];
          };
      } else {
          !own::end(Agent, What, oblInactive);
          -permission(Agent, _, What, _);
      }.

/* Goals */

own::ready(Goal)
    :- not (own::after(Goal, Earlier) & not own::satisfied(Earlier)) &
       (not own::option(Goal, _) | own::option(Goal, Option) & own::satisfied(Option)).

// As the other options are, once a choice is satisfied.
own::needless(Goal) :- own::parent(Goal, Parent) & (own::satisfied(Parent) | own::needless(Parent)).

own::complete(Goal) :- own::goal(Goal, _, all, _) & not own::owes(Goal, _) & own::done(Goal, _).
own::complete(Goal)
    :- own::goal(Goal, _, Needed, _) & .number(Needed) & Needed > 0 &
       .count(own::done(Goal, _)) >= Needed.
own::complete(Goal) :- own::goal(Goal, _, 0, _) & own::parent(_, Goal) & own::ready(Goal).

+!own::note(Goal, Committed, Done, State) : own::name(Scheme)
   <- -own::progress(Goal, _, _, _);
      +own::progress(Goal, Committed, Done, State);
      if (not own::is_discreet) {
          -goalState(Scheme, Goal, _, _, _);
          +goalState(Scheme, Goal, Committed, Done, State);
      } elif (not goalState(Scheme, Goal, _, _, State)) {
          -goalState(Scheme, Goal, _, _, _);
          +goalState(Scheme, Goal, [], [], State);
      }.

+!own::record(Agent, Goal, Scheme)
   <- +own::done(Goal, Agent);
      -own::owes(Goal, Agent);
      ?own::progress(Goal, Committed, Done, State);
      !own::note(Goal, Committed, [Agent|Done], State);
      !own::end(Agent, done(Scheme, Goal, Agent), oblFulfilled);
      if (not own::satisfied(Goal) & own::complete(Goal)) { !own::satisfy(Goal) }.

+!own::satisfy(Goal) : own::satisfied(Goal).
+!own::satisfy(Goal) : own::name(Scheme)
   <- +own::satisfied(Goal);
      for (obligation(Agent, _, satisfied(Scheme, Goal), _)) {
          !own::end(Agent, satisfied(Scheme, Goal), oblFulfilled);
      };
      !own::review_tree(Goal);
      for (own::part(Mission, Goal)) { !own::review_mission(Mission) };
      for (own::after(Later, Goal) | own::option(Later, Goal)) {
          if (own::goal(Later, _, 0, _) & own::complete(Later)) { !own::satisfy(Later) }
          else { !own::review_goal(Later) };
      };
      !own::review_formation.

+!own::review_tree(Goal)
   <- !own::review_goal(Goal);
      for (own::parent(Subgoal, Goal) & not own::satisfied(Subgoal)) { !own::review_tree(Subgoal) }.

+!own::review_goal(Goal) : own::progress(Goal, Committed, Done, Former)
   <- if (own::satisfied(Goal)) { State = satisfied }
      elif (own::well_formed & not own::goal(Goal, _, 0, _) & own::ready(Goal) &
            not own::needless(Goal)) {
          State = enabled;
      } else { State = waiting };
      if (State \== Former) {
          !own::note(Goal, Committed, Done, State);
          .reverse(Committed, Agents);
          for (.member(Agent, Agents)) { !own::review_duty(Agent, Goal) };
      }.

+!own::review_duty(Agent, Goal) : own::name(Scheme) & own::goal(Goal, Type, _, Ms)
   <- if (Type == achievement) { What = satisfied(Scheme, Goal) }
      else { What = done(Scheme, Goal, Agent) };
      if (own::progress(Goal, _, _, enabled) & own::part(Mission, Goal) &
          commitment(Agent, Mission, Scheme)) {
          if (own::owes(Goal, Agent) & not own::lapsed(Agent, What)) {
              !own::oblige(Agent, enabled(Scheme, Goal), What, ngoal, Mission, Ms);
          };
      } else {
          -own::lapsed(Agent, What);
          !own::end(Agent, What, oblInactive);
      }.

// With its subgoals, and all that come after it.
+!own::reset(Goal) <- !own::forget(Goal); for (own::parent(Subgoal, Goal)) { !own::reset(Subgoal) }.

+!own::forget(Goal) : own::was_reset(Goal).
+!own::forget(Goal)
   <- +own::was_reset(Goal);
      -own::satisfied(Goal);
      .abolish(own::done(Goal, _));
      ?own::progress(Goal, Committed, _, _);
      !own::note(Goal, Committed, [], waiting);
      for (.member(Agent, Committed)) { +own::owes(Goal, Agent); !own::review_duty(Agent, Goal) };
      for (own::after(Later, Goal) | own::option(Later, Goal)) { !own::forget(Later) }.

/* Obligations. Each begins in `own::impose`, and ends in `own::end` with one signal. */

// It is held back until the operation ends, since a later review may find that it is not due.
+!own::oblige(Agent, _, What, _, _, _) : obligation(Agent, _, What, _) | own::due(Agent, What, _).
+!own::oblige(Agent, While, What, Norm, Mission, Ms)
   <- +>own::due(Agent, What, terms(While, Norm, Mission, Ms)).

own::notes(Agent, Norm, Mission,
           [norm(Norm, [["A", Agent], ["M", Mission], ["S", Scheme]])|Audience])
    :- own::name(Scheme) & own::audience(Agent, Audience).

+!own::impose
   <- for (own::due(Agent, What, terms(While, Norm, Mission, Ms))) {
          if (Ms == never) { Deadline = never }
          else { Deadline = system.time + Ms; !!own::watch(Agent, What, Deadline) };
          ?own::notes(Agent, Norm, Mission, Notes);
          +obligation(Agent, While, What, Deadline)[|Notes];
      };
      .abolish(own::due(_, _, _)).

+!own::end(Agent, What, How) : obligation(Agent, While, What, Deadline)
   <- -obligation(Agent, _, What, _);
      ?own::audience(Agent, Audience);
      Signal =.. [How, [obligation(Agent, While, What, Deadline)], Audience];
      .emit(Signal).
+!own::end(Agent, What, _) <- -own::due(Agent, What, _).

+!own::watch(Agent, What, Deadline)
   <- .wait(not obligation(Agent, _, What, Deadline), math.max(0, Deadline - system.time), _);
      if (obligation(Agent, _, What, Deadline)) {
          +own::lapsed(Agent, What);
          !own::end(Agent, What, oblUnfulfilled);
          if (What = committed(_, Mission, _)) { !own::review_offer(Agent, Mission) };
      }.
