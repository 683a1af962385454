// Somebody else does a part of the work, so the last steps of the plan are not taken.
belief paid(Sum: int) key none.
belief donated(Sum: int) key none.
action pay requires paid(S) ensures paid(S + 10).
desire settled achieve paid(S) & donated(D) & S + D >= 40 plan_with search.

paid(0). donated(0).

!main.
+!main <- !settled; ?paid(S); .print(S).  // expect: 20
+!script::pay <- +donated(25).
