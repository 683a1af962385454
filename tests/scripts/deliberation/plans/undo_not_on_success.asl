// Neither when the plan ends, nor when something else achieves its goal.
{ include("../lib/at.asl") }
desire enter achieve open.
!main.
+!main <- !finish; !!neighbour; !enter; .fail.
+!finish <- undo { .print("WRONG: it finished") }.
+!enter <- undo { .print("WRONG: it was achieved") }; .wait(1min).
+!neighbour <- .wait(1s); +open.
-!main <- !at("end").  // expect: end at 1
