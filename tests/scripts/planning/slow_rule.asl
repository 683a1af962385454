// The work of a rule counts against the budget, and other intentions get their turns meanwhile.
belief at(N: int) key none.
action step requires at(N) & permitted ensures at(N + 1) via model.
desire far achieve at(400) plan_with search(10000).

permitted :- .count(.range(N, 1, 10000) & N < 0) == 0.
at(0).

!far. !talk.
+!talk <- .wait(2); .status(far, S); .print(S).  // expect: option
-!far[error_msg(M)] <- .print(M).  // expect: no plan for far: search used up its budget of 10000
