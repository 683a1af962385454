// The cheapest route is not the shortest, and a key replaces the old place.
belief at(Place: atom) key none.
action go(To: atom) requires at(From) & road(From, To, Km) ensures at(To) cost Km.
desire reach(Place) achieve at(Place) plan_with search.

at(a).
road(a, d, 10). road(a, b, 2). road(b, c, 0). road(c, d, 3.5). road(b, d, 4).

!main.
+!main <- !reach(d); !reach(d); !reach(a).
-!reach(P)[error(E), error_msg(M)] <- .print(E, ": ", M).
+!script::go(To) <- .print(To).
// expect: b
// expect: c
// expect: d
// expect: no_plan: no plan applies to reach(a): search found that no sequence of actions achieves it
