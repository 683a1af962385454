// It counts from when the instance arose, even if no plan ever starts.
{ include("../lib/at.asl") }
desire deliver(P) when parcel(P) deadline 5s.
!main.
+!main <- +parcel(slow); .wait(1s); +parcel(stuck); +parcel(quick).
+!deliver(slow) <- .wait(1min); .print("WRONG").
+!deliver(quick) <- .wait(1s); !at("quick").
-!deliver(P)[error(deadline)] <- !at(P).
// expect: quick at 2
// expect: slow at 5
// expect: stuck at 6
