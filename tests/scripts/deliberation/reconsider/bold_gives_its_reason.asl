// The option that is held back says why.
{ include("lib/jobs.asl") }
reconsider bold.
job(a, 1).
!news.
+!news <- .wait(500); +job(b, 2); .why(work(b), Why); .print(Why); .stopMAS.
// expect: a1
// expect: inhibited: conflicts with work(a): it is already intended, and has not been reconsidered
