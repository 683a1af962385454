// What is unknown is refreshed first, and stale is not false.
belief at(Place: atom) key none.
belief shut(Place: atom) stale_after 1min refresh look(Place).
belief raining stale_after 1s.
action look(Place: atom) yields shut(Place).
action go(To: atom) requires at(From) & road(From, To, Km) & not shut(To) ensures at(To) cost Km.
action hang_out requires not raining ensures dry.
desire reach(Place) achieve at(Place) plan_with search.
desire wash achieve dry plan_with search.

at(a). raining.
road(a, b, 1). road(b, z, 1). road(a, c, 2). road(c, z, 2).

!main.
+!main <- !reach(z); .wait(2s); !wash.
+!script::look(b) <- .wait(10); .yield(shut(b)).
+!script::look(_) <- .wait(10).
+!script::go(To) <- .print(To).
-!wash[error_msg(M)] <- .print(M).
// expect: c
// expect: z
// expect: no plan applies to wash: search found that no sequence of actions achieves it; hang_out requires more: not raining is unknown
