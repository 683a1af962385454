// An integer ranges between bounds that beliefs give, and that change from state to state.
belief stock(Count: int) key none.
action order(N: int) requires N > 0 & stock(S) & shelf(Room) & N <= Room - S
    ensures stock(S + N) cost 10 + N.
desire stocked achieve stock(S) & S >= 40 plan_with search.

stock(7). shelf(50).

!stocked.
+!script::order(N) <- .print(N); .why(stocked, Why); .print(Why).
// expect: 33
// expect: intended: search found a cheapest plan, at a cost of 43: order(33)
