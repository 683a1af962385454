desire work(X) when job(X).
desire lock(X) priority 3 conflicts work(_).
job(a).
job(b).
!main.
+!main <- .wait(.count(done(_)) == 2); .print(both).
+!work(X) <- !lock(X); .wait(10); +done(X).
+!lock(_).
// expect: both
