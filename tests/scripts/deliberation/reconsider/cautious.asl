// An option that comes to outrank the intention displaces it at once.
{ include("lib/jobs.asl") }
reconsider cautious.
job(a, 2). job(b, 1).
!news.
+!news <- .wait(500); +job(b, 3).
// expect: a1
// expect: b1
// expect: b2
// expect: b3
// expect: b4
// expect: a1
// expect: a2
// expect: a3
// expect: a4
