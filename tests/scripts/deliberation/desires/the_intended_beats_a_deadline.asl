{ include("../lib/at.asl") }
desire slow when true conflicts urgent.
desire urgent when rush deadline 1h.
!main.
+!main <- .wait(1s); +rush; .why(urgent, Why); .print(Why).
+!slow <- .wait(5s).
+!urgent <- !at("urgent").
// expect: inhibited: conflicts with slow: it is already intended
// expect: urgent at 5
