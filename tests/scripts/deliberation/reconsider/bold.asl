// Nothing displaces a running intention, though the best is chosen once it ends.
{ include("lib/jobs.asl") }
reconsider bold.
job(a, 1).
!news.
+!news <- .wait(500); +job(b, 2); +job(c, 3); -job(a, _).
// expect: a1
// expect: a2
// expect: a3
// expect: a4
// expect: c1
// expect: c2
// expect: c3
// expect: c4
// expect: b1
// expect: b2
// expect: b3
// expect: b4
