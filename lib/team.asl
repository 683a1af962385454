// Teams: a goal that several agents pursue together, by a plan whose steps go to roles.
//
// All that a team knows of a goal is one shared fact, which changes only by `.swap`. So there is no
// leader to lose, no two members can disagree, and the goal ends once. Its state is one of
//
//     open(Stages, Cast, Barred)   the stages that are left, of which the first is under way;
//                                  plays(Role, Agent); barred(Role, Agent, Why)
//     ended(How, Why, By)          which each agent hears of, and then removes
//
// A stage is stage(Steps, LaterRoles), and a step is step(StageNumber, Role, Task).
belief team::effort(Goal: term, Run: term, State: term) key Goal shared.

// For the program to add to.
team::plan(_, _) :- false.
team::can(_) :- false.
team::achieved(_) :- false.
team::impossible(_, _) :- false.
team::irrelevant(_, _) :- false.
team::patience(_) :- false.

team::plays(Agent, Role, Goal)
    :- team::effort(Goal, _, open(_, Cast, _)) & .member(plays(Role, Agent), Cast).

// Starting a goal, and waiting for its end.

desire team::run(Goal).

team::runs_started(0).

@team_run
+!team::run(Goal)
   <- undo { !team::forget(Goal) };
      !team::enlist(Goal);
      .wait(team::outcome(Goal, How, Why));
      !team::forget(Goal);
      if (How \== achieved) {
          .concat("the team goal ", Goal, " is ", How, ": ", Why, Text);
          .fail(error(How), reason(Why), error_msg(Text));
      }.

+!team::forget(Goal) <- .abolish(team::awaits(Goal, _)); .abolish(team::outcome(Goal, _, _)).

@team_join[atomic]
+!team::enlist(Goal) : team::effort(Goal, Run, open(_, _, _)) <- +team::awaits(Goal, Run).

@team_start[atomic]
+!team::enlist(Goal)
    : team::plan(Goal, Steps) & team::runs_started(Count) & .my_name(Me)
   <- !team::stages(Goal, Steps, Stages);
      -+team::runs_started(Count + 1);
      .abolish(team::effort(Goal, _, ended(_, _, _)));
      ?team::settled(open(Stages, [], []), State);
      if (.swap(none, team::effort(Goal, run(Me, Count), State))) {
          +team::awaits(Goal, run(Me, Count));
      } else {
          !team::enlist(Goal);
      }.

+!team::enlist(Goal)
   <- .concat("there is no team::plan for ", Goal, Text);
      .fail(error(no_plan), error_msg(Text)).

// The empty first stage lasts until every role is filled.
+!team::stages(_, Steps, Stages)
    : .list(Steps) & .ground(Steps) & not (.member(Entry, Steps) & not team::steps(0, Entry, _))
   <- .findall(Stage, .nth(Number, Steps, Each) & team::steps(Number, Each, Stage), Lists);
      ?team::chained([[]|Lists], Stages, _).
+!team::stages(Goal, Steps, _)
   <- .concat("the team::plan for ", Goal, " must be a list of step(Role, Task) and lists of ",
              "them, with no unbound variable, but is ", Steps, Text);
      .fail(error(wrong_arguments), error_msg(Text)).

team::steps(Number, step(Role, Task), [step(Number, Role, Task)]).
team::steps(Number, [First|Rest], Stage)
    :- .findall(step(Number, Role, Task), .member(step(Role, Task), [First|Rest]), Stage) &
       .length(Stage) == .length([First|Rest]).

team::chained([], [], []).
team::chained([Steps|Lists], [stage(Steps, LaterRoles)|Later], Roles)
    :- team::chained(Lists, Later, LaterRoles) &
       .setof(Role, team::needs([stage(Steps, LaterRoles)], Role), Roles).

@team_ended[atomic]
+team::effort(Goal, Run, ended(How, Why, By))
   <- if (team::awaits(Goal, Run)) { +team::outcome(Goal, How, Why) };
      .signal({ +team::ended(Goal, How, Why)[by(By)] });
      .abolish(team::effort(Goal, Run, _)).

// A member's steps.

desire team::step(Goal, Run, Stage, Role, Task)
    when team::effort(Goal, Run, State) & team::is_mine(State, step(Stage, Role, Task))
    achieve team::is_done(Goal, Run, step(Stage, Role, Task), _)
    unless team::is_over(Goal, Run, Role, _, _).

team::is_mine(open([stage(Now, _)|_], Cast, _), step(Stage, Role, Task))
    :- .my_name(Me) & .member(step(Stage, Role, Task), Now) & .member(plays(Role, Me), Cast).

team::is_done(Goal, Run, _, Why) :- team::effort(Goal, Run, ended(achieved, Why, _)).
team::is_done(Goal, Run, Step, reported)
    :- team::effort(Goal, Run, open([stage(Now, _)|_], _, _)) & not .member(Step, Now).

team::is_over(Goal, Run, _, How, Why) :- team::effort(Goal, Run, ended(How, Why, _)).
team::is_over(Goal, Run, Role, irrelevant, role_ended)
    :- .my_name(Me) &
       not (team::effort(Goal, Run, open(_, Cast, _)) & .member(plays(Role, Me), Cast)).

@team_step
+!team::step(Goal, Run, Stage, Role, Task)
   <- !Task[team(Goal)];
      !team::report(Goal, Run, done(step(Stage, Role, Task))).

// To give such a step to another might do a thing twice, or go against a person's word.
-!team::step(Goal, Run, _, _, Task)[|Failure]
    : .member(Kind, [outcome_unknown, denied]) & .member(error(Kind), Failure)
   <- !team::report(Goal, Run, end(impossible, failed(Task, Kind))).
-!team::step(Goal, Run, _, Role, Task) : .my_name(Me)
   <- !team::report(Goal, Run, bar(Role, Me, failed(Task))).

+!team::report(Goal, Run, Change) : team::effort(Goal, Run, Old) & team::after(Change, Old, New)
   <- if (not .swap(team::effort(Goal, Run, Old), team::effort(Goal, Run, New))) {
          !team::report(Goal, Run, Change);
      }.
+!team::report(_, _, _).

// What every member does besides: it fills vacancies, and watches the goal and the others.

desire team::tend(Goal, Run)
    when team::effort(Goal, Run, open(Stages, _, _)) &
         (team::awaits(Goal, Run) | team::needs(Stages, Role) & team::can(Role))
    commitment blind.

// A death changes no belief, so it is looked for once a second.
@team_tend
+!team::tend(Goal, Run)
   <- while (team::effort(Goal, Run, State) & State = open(_, _, _)) {
          Since = system.time;
          while (team::effort(Goal, Run, State) & not team::due(Goal, Run, State, Since, _, _)) {
              .wait(not team::effort(Goal, Run, State) | team::noticed(Goal, State, _, _), 1s, _);
          };
          if (team::due(Goal, Run, State, Since, Change, Pause) & team::after(Change, State, New)) {
              if (Pause > 0) { .wait(not team::effort(Goal, Run, State), Pause, _) };
              if (team::effort(Goal, Run, State)) {
                  .swap(team::effort(Goal, Run, State), team::effort(Goal, Run, New)) | true;
              };
          };
      }.

// The most pressing change, and how long to leave the others to make a better one.
team::due(Goal, _, State, _, Change, Pause) :- team::noticed(Goal, State, Change, Pause).
team::due(_, _, open(Stages, Cast, _), _, bar(Role, Agent, killed), 0)
    :- .member(plays(Role, Agent), Cast) & not .tenet.is_alive(Agent) & team::needs(Stages, Role).
team::due(Goal, Run, State, _, bar(Role, Me, dropped(Task)), 50ms)
    :- team::is_mine(State, step(Stage, Role, Task)) & .my_name(Me) &
       not .status(team::step(Goal, Run, Stage, Role, Task), _).
team::due(_, _, State, Since, end(impossible, nobody_for(Role)), 100ms)
    :- team::vacant(State, Role) &
       (team::patience(Patience) | not team::patience(_) & Patience = 5s) &
       system.time >= Since + Patience.

team::noticed(Goal, _, end(achieved, found_achieved), 0) :- team::achieved(Goal).
team::noticed(Goal, _, end(impossible, Why), 0) :- team::impossible(Goal, Why).
team::noticed(Goal, _, end(irrelevant, Why), 0) :- team::irrelevant(Goal, Why).
team::noticed(_, open(Stages, Cast, _), bar(Role, Me, unable), 0)
    :- .my_name(Me) & .member(plays(Role, Me), Cast) & not team::can(Role) &
       team::needs(Stages, Role).
team::noticed(_, open(Stages, Cast, Barred), take(Role, Me), Pause)
    :- team::vacant(open(Stages, Cast, Barred), Role) & team::can(Role) & .my_name(Me) &
       not .member(barred(Role, Me, _), Barred) &
       (.member(plays(_, Me), Cast) & Pause = 50ms | Pause = 0).

// The state, and how it changes. Only the first solution of `after` and `settled` counts.

team::needs([stage(Now, LaterRoles)|_], Role)
    :- .member(step(_, Role, _), Now) | .member(Role, LaterRoles).

team::vacant(open(Stages, Cast, _), Role)
    :- team::needs(Stages, Role) & not .member(plays(Role, _), Cast).

team::after(end(How, Why), open(_, _, _), ended(How, Why, Me)) :- .my_name(Me).
team::after(take(Role, Agent), open(Stages, Cast, Barred), New)
    :- team::settled(open(Stages, [plays(Role, Agent)|Cast], Barred), New).
team::after(bar(Role, Agent, Why), open(Stages, Cast, Barred),
            open(Stages, Others, [barred(Role, Agent, Why)|Barred]))
    :- .member(plays(Role, Agent), Cast) & .delete(plays(Role, Agent), Cast, Others).
team::after(done(Step), open([stage(Now, Roles)|Later], Cast, Barred), New)
    :- .member(Step, Now) & .delete(Step, Now, Left) &
       team::settled(open([stage(Left, Roles)|Later], Cast, Barred), New).

team::settled(open([stage([], _)], _, _), ended(achieved, steps_done, Me)) :- .my_name(Me).
team::settled(open([stage([], _)|Later], Cast, Barred), open(Later, Cast, Barred))
    :- not team::vacant(open(Later, Cast, Barred), _).
team::settled(State, State).
