// What `.desire`, `.intend`, `.suspended` and `.intention` see.
{ include("lib/probe.asl") }
!main.

+!main <-
  !!job(1); !!job(2); .wait(100);
  .setof(N, .intend(job(N)), Intended); .print(Intended);  // expect: [1,2]
  .setof(N, .intend(step(N)), Steps); .print(Steps);  // expect: [1,2]
  .suspend(job(2));
  !answers(N, .intend(job(N)));  // expect: [1]
  .setof(N, .desire(job(N)), Desired); .print(Desired);  // expect: [1,2]
  .suspended(job(1), wait(_));
  !answers(R, .suspended(main, R));  // expect: []
  !queued;  // expect: desired
  .setof(S, .intention(_, S[|_]), States); .print(States);  // expect: [running,suspended,waiting]
  !inspect(7);
  .drop_all_desires.

+!job(N) <- !step(N).
+!step(_) <- .wait(never).
@[atomic] +!queued <- !!job(3); if (.desire(job(3)) & not .intend(job(3))) { .print(desired) }.
@look +!inspect(N) <-
  .intention(Id, State, [im(Label, Trigger, _, _), im(_, Caller, Rest, _)], current);
  .print(State, " ", Label, " ", Trigger, " ", Caller, " ", Rest);
  .current_intention(intention(Id, _));
  .intend(inspect(_), Found); Found == Id; .print(same_id).

// expect: running look[code_line(22),code_src("file:goal_queries.asl"),source(self),url("file:goal_queries.asl")] { +!inspect(7)[source(self)] } { +!main[source(self)] } { !inspect(7); .drop_all_desires }
// expect: same_id
