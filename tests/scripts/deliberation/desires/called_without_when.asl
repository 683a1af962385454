// A caller may raise an instance for which `when` does not hold, with the default priority.
{ include("../lib/at.asl") }
desire job(J) when queued(J, P) priority P conflicts job(_).
queued(a, 1).
!main.
+!main <- .wait(1s); !job(b).
+!job(J) <- !at(J); .wait(3s).
// expect: a at 0
// expect: b at 3
