// Neither another plan nor a retry follows these, whatever the commitment.
{ include("../lib/at.asl") }
desire pay(E) retry 3 after 1s.
desire insist(E) commitment blind.
!main.
+!main <- for (.member(E, [outcome_unknown, denied])) { !pay(E); !insist(E) }.
+!pay(E) <- .fail(error(E)).
+!pay(_) <- .print("WRONG").
+!insist(E) <- .fail(error(E)).
-!pay(E)[error(E)] <- !at(E).
-!insist(E)[error(E)] <- !at(E).
// expect: outcome_unknown at 0
// expect: outcome_unknown at 0
// expect: denied at 0
// expect: denied at 0
