// Two jugs, and a counter with no bound.
belief jug(Size: int, Litres: int) key Size.
belief level(N: int) key none.
action fill(J: int) requires jug(J, _) ensures jug(J, J) via model.
action empty(J: int) requires jug(J, _) ensures jug(J, 0) via model.
action pour(From: int, To: int)
    requires jug(From, A) & jug(To, B) & From \== To & Moved = math.min(A, To - B)
    ensures jug(From, A - Moved) & jug(To, B + Moved).
action raise requires level(N) ensures level(N + 2) via model.
desire measured(L) achieve jug(_, L) plan_with search.
desire high(N) achieve level(N) plan_with search(500).

jug(3, 0). jug(5, 0). level(0).

!main.
+!main <- !measured(4); !high(6); ?level(L); .print(L); !high(7).
+!script::pour(From, To) <- .print(From, " into ", To).
-!high(_)[error(E), error_msg(M)] <- .print(E, ": ", M).
// expect: 5 into 3
// expect: 5 into 3
// expect: 5 into 3
// expect: 6
// expect: no_plan: no plan for high(7): search used up its budget of 500
