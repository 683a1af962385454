// Each breach is one violation. An action that is not sent is none, and neither is a retry.
action park(Place: atom) requires Place \== river retry 2.

norm no_parking forbids park(Place) unless Place == garage violable deadline 1h.

!main.
+!main <- !try(garage); !try(kerb); !try(river); !try(verge); .wait(2h); !try(kerb).

+!try(Place) <- park(Place); .wait(1s).
-!try(Place) <- .wait(1s); .print("not on the ", Place).
+!script::park(Place) <- Place \== verge.

+oblUnfulfilled(no_parking)[action(Action)] <- .print("a ticket for ", Action).
+oblFulfilled(no_parking) <- .print("a clean record").
+oblInactive(no_parking)[reason(Why)] <- .print("withdrawn: ", Why).
// expect: a ticket for park(kerb)
// expect: not on the river
// expect: a ticket for park(verge)
// expect: not on the verge
// expect: withdrawn: its time is up
