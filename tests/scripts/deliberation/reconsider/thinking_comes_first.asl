// The contested intention is paused, others run on, and the choice rests on what thinking found.
{ include("lib/jobs.asl") }
reconsider reactive by !think.
job(a, 2).
!news.
+!news <- .wait(500); +job(b, 3); .wait(2s); .print(elsewhere).
+!think <- .print(thinking); .wait(5s); +job(b, 1); .print(thought).
// expect: a1
// expect: thinking
// expect: elsewhere
// expect: thought
// expect: a2
// expect: a3
// expect: a4
// expect: b1
// expect: b2
// expect: b3
// expect: b4
