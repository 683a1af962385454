{ include("../lib/at.asl") }
action book ensures booked.
+!script::book <- .wait(5s).
!main.
+!main <- for (true) parallel(best_effort, within(1s)) { book; .print("WRONG") }; ?booked; !at("booked").
// expect: booked at 5
