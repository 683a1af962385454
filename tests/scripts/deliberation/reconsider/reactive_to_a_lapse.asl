// Once its `when` has lapsed, the intention gives way even to an option that it had beaten.
{ include("lib/jobs.asl") }
reconsider reactive.
job(a, 2). job(b, 1).
!news.
+!news <- .wait(500); -job(a, _).
// expect: a1
// expect: b1
// expect: b2
// expect: b3
// expect: b4
