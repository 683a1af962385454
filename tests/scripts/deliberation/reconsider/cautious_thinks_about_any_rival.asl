// But not about those that were there when it chose, or about what its own thinking changed.
{ include("lib/jobs.asl") }
reconsider cautious by !think.
job(a, 4). job(b, 3).
!news.
+!news <- .wait(500); +job(c, 2); .wait(1s); .abolish(job(c, _)); .abolish(job(d, _)).
+!think <- .print(thinking); +job(d, 1).
// expect: a1
// expect: thinking
// expect: a2
// expect: a3
// expect: a4
// expect: b1
// expect: b2
// expect: b3
// expect: b4
