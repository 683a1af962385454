// Shared beliefs are planned with, and nothing supposed is written to them.
belief stock(Count: int) key none shared.
action make requires stock(N) & N < 9 ensures stock(N + 1) via model.
desire stocked achieve stock(2) plan_with search.

stock(0).

!stocked.
+stock(N) : N > 0 <- .print(N).
// expect: 1
// expect: 2
