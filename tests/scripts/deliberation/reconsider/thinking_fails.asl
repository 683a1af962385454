// It is reported, and the filter has its turn all the same.
{ include("lib/jobs.asl") }
reconsider reactive by !think.
job(a, 1).
!news.
+!news <- .wait(500); +job(b, 2).
+!think <- ?no_such_belief.
// expect-error: no_such_belief
// expect-status: 1
// expect: a1
// expect: b1
// expect: b2
// expect: b3
// expect: b4
// expect: a1
// expect: a2
// expect: a3
// expect: a4
