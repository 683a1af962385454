// Even an open-minded instance outlasts a `when` that is only unknown, and does not arise twice.
{ include("../lib/at.asl") }
belief alarm(Level: int) key none stale_after 2s.
desire respond when alarm(L) & L > 0 commitment open_minded.
alarm(1).
!main.
+!main <- .wait(10s); +alarm(1); .wait(1s); +alarm(0); +alarm(1); .wait(1s); +alarm(0).
+!respond <- !at("start"); .wait(5s); !at("end").
// expect: start at 0
// expect: end at 5
// expect: start at 11
