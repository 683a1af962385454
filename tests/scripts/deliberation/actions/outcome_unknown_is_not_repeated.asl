// Not by the action's retries, the desire's, or another plan.
{ include("../lib/at.asl") }
action charge timeout 1s retry 3.
desire pay retry 3 after 1s.
+!script::charge <- .print("sent"); .wait(1h).  // expect: sent
!pay.
+!pay <- charge.
+!pay <- .print("WRONG").
-!pay[error(E)] <- !at(E).                      // expect: outcome_unknown at 1
