// Each way for a team goal to end, and for a plan to be wrong, in a team of one.
{ include("$tenet/team.asl") }

team::plan(job(Task), [[step(left, rest), step(right, Task)], step(left, tidy)]).
team::plan(duet, [step(left, tidy), step(singer, sing)]).
team::plan(nothing, []).
team::plan(typo, [stpe(left, rest)]).
team::plan(vague, [step(left, fetch(_))]).

fit.
team::can(left).
team::can(right) :- fit.
team::patience(2s).
team::achieved(job(wish)) :- granted.
team::impossible(job(dig), rock) :- struck_rock.

!main.
+!main
   <- !try(job(rest)); !try(job(rest));
      !try(job(wish)); !try(job(dig)); !try(job(fumble)); !try(job(gamble)); !try(job(quit));
      !try(duet); !try(nothing); !try(typo); !try(vague); !try(unheard_of); !try(job(tire));
      .print(.count(team::effort(_, _, _)), " goals and ", .count(.status(_, _)), " desires left").

+!try(Goal) <- !team::run(Goal); .print(Goal, " is achieved"); .wait(1s).
-!try(_)[error_msg(Text)] <- .print(Text); .wait(1s).

+!rest <- .wait(1s).
+!tidy[team(Goal)] <- .print("tidying after ", Goal).
+!wish <- undo { .print("unwishing") }; +granted; .wait(1h).
+!dig <- undo { .print("filling the hole") }; +struck_rock; .wait(1h).
+!fumble <- .fail.
+!gamble <- .fail(error(outcome_unknown)).
+!quit <- .drop_intention.
+!tire <- undo { .print("too tired") }; -fit; .wait(1h).
// expect: tidying after job(rest)
// expect: job(rest) is achieved
// expect: tidying after job(rest)
// expect: job(rest) is achieved
// expect: job(wish) is achieved
// expect: filling the hole
// expect: the team goal job(dig) is impossible: rock
// expect: the team goal job(fumble) is impossible: nobody_for(right)
// expect: the team goal job(gamble) is impossible: failed(gamble,outcome_unknown)
// expect: the team goal job(quit) is impossible: nobody_for(right)
// expect: the team goal duet is impossible: nobody_for(singer)
// expect: nothing is achieved
// expect: the team::plan for typo must be a list of step(Role, Task) and lists of them, with no unbound variable, but is [stpe(left,rest)]
// expect: the team::plan for vague must be a list of step(Role, Task) and lists of them, with no unbound variable, but is [step(left,fetch(_18))]
// expect: there is no team::plan for unheard_of
// expect: too tired
// expect: the team goal job(tire) is impossible: nobody_for(right)
// expect: 0 goals and 0 desires left
// expect-error: the team::plan for typo
