{ include("../lib/at.asl") }
!main.
+!main <- for (.member(J, [slow, bad])) parallel { !job(J) }; .print("WRONG").
+!job(slow) <- undo { .print("slow undone") }; .wait(5s); .print("WRONG").
+!job(bad) <- .wait(1s); .fail(error(bad)).
-!main[error(bad)] <- !at(bad).
// expect: slow undone
// expect: bad at 1
