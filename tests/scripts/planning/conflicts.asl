// A plan that is made meets the filter like any other, and is made afresh after an inhibition.
belief at(N: int) key none.
action step requires at(N) & N < 4 ensures at(N + 1).
desire far achieve at(4) plan_with search conflicts rest.
desire rest when tired priority 1.
desire never achieve heaven plan_with llm(oracle) deadline 1s.

at(0).

!main.
+!main <- !far; .print("there"); !never.
+!rest <- .print("rest"); +at(3).
+!script::step : at(0) <- .print("from 0"); +tired.
+!script::step : at(N) <- .print("from ", N).
+!script::plan_with_oracle(_, _) <- .wait(30s); .print("too late").
-!never[error(E)] <- .print(E).
// expect: from 0
// expect: rest
// expect: from 3
// expect: there
// expect: deadline
