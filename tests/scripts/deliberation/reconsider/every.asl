// The count starts again with each reconsideration, even one with nothing to choose from.
// A plan whose last action it was has simply finished.
{ include("lib/jobs.asl") }
reconsider every(2).
job(a, 1).
+!work(a) : done.
!news.
+!news <- .wait(2500); +job(b, 2); .wait(2s); +job(c, 3).
// expect: a1
// expect: a2
// expect: a3
// expect: a4
// expect: b1
// expect: b2
// expect: c1
// expect: c2
// expect: c3
// expect: c4
// expect: b1
// expect: b2
// expect: b3
// expect: b4
