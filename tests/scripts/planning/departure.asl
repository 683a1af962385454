// A road far ahead closes, and the plan changes before the next step. Then an action fails.
belief at(Place: atom) key none.
action go(To: atom) requires at(From) & road(From, To) ensures at(To).
desire reach(Place) achieve at(Place) plan_with search.

at(a).
road(a, b). road(b, c). road(c, z).
road(b, d). road(d, e). road(e, z).
road(d, f). road(f, g). road(g, z).

!reach(z).
+!script::go(b) <- .print(b); -road(c, z).
+!script::go(e) <- .print("e fails"); .fail.
+!script::go(To) <- .print(To).
// expect: b
// expect: d
// expect: e fails
// expect: f
// expect: g
// expect: z
