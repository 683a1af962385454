// Ending goals from outside.
!main.

+!main <-
  !start(1); .succeed_goal(step(1)); !report;
  !start(2); .fail_goal(step(2)); !report;
  !start(3); .drop_intention(step(3)); !report;
  !start(4); !start(5); .drop_desire(job(_)); !report;
  !queued; !report;
  !start(7); .drop_future_intention(pay); !report;
  .drop_all_intentions; !report;
  !start(8); .suspend(job(8)); +go; !report; .resume(job(8)); !report; -go;
  !start(9); .fail_goal(unknown); .succeed_goal(unknown); .drop_all_desires; !report;
  !events; !report;
  .drop_intention; .print(unreached).

+!start(N) <- !!job(N); .wait(50).
+!report <- .wait(50); .setof(N, .desire(job(N)), Left); .print(Left).
+!job(N) <- !step(N); .print(finished, N).
+!step(7) <- .wait(go); !pay.
+!step(_) <- .wait(go).
-!step(N)[error(_)] <- .print(unreached).
-!step(N) <- .print(failed, N).
@[atomic] +!queued <- !!job(6); !!job(60); .drop_event(job(6)); .succeed_goal(job(60)).
@[atomic] +!events <- !!job(10); ++noise; .drop_all_events.
+noise <- .print(unreached).

// expect: finished1
// expect: []
// expect: failed2
// expect: finished2
// expect: []
// expect: []
// expect: []
// expect: []
// expect: []
// expect: []
// expect: [8]
// expect: finished8
// expect: []
// expect: []
// expect: []
