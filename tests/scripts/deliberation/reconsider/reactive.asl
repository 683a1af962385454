// A new option that is better is a reason to think. An old one that has become better is not.
{ include("lib/jobs.asl") }
reconsider reactive.
job(a, 2). job(b, 1).
!news.
+!news <- .wait(500); +job(b, 3); .wait(1s); +job(c, 4).
// expect: a1
// expect: a2
// expect: c1
// expect: c2
// expect: c3
// expect: c4
// expect: b1
// expect: b2
// expect: b3
// expect: b4
// expect: a1
// expect: a2
// expect: a3
// expect: a4
