{ include("../lib/at.asl") }
desire job(J) when queued(J, U) utility U conflicts job(_).
queued(a, 5).
!main.
+!main <- .wait(1s); -queued(a, 5); +queued(b, -100).
+!job(J) <- !at(J); .wait(5s).
// expect: a at 0
// expect: b at 1
