// It holds back lower priorities, but not its equals.
{ include("../lib/at.asl") }
desire safe when true maintain calm priority 5 conflicts job(_).
desire job(J) when queued(J, P) priority P.
!main.
+!main <- .wait(500); .status(safe, S); .print(S); +queued(low, 1); +queued(equal, 5);
          .wait(10s); +calm.
+!safe.
+!job(J) <- !at(J).
// expect: waiting
// expect: equal at 0
// expect: low at 10
