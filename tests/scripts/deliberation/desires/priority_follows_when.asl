{ include("../lib/at.asl") }
belief urgency(Job: atom, P: number) key Job.
desire job(J) when urgency(J, P) priority P conflicts job(_).
urgency(a, 2). urgency(b, 1).
!main.
+!main <- .wait(1s); +urgency(b, 3).
+!job(J) <- !at(J); .wait(5s).
// expect: a at 0
// expect: b at 1
// expect: a at 6
