// Arguments that `requires` tests before it binds them, or never binds.
belief at(Cell: int) key none.
belief colour(Thing: atom, Colour: atom) key Thing.
belief replicas(Count: int) key none.
belief mode(Mode: one_of(eco, fast), Loud: bool) key none.

action step(To: int) requires not wall(To) & at(From) & near(From, To) ensures at(To) via model.
action hop(To: int) requires at(From) & To == From + 2 & not wall(To) ensures at(To) cost 1.5 via model.
action paint(Thing: atom, Colour: atom) requires free(Thing) ensures colour(Thing, Colour) via model.
action scale(Count: int) requires Count >= 1 & 20 >= Count ensures replicas(Count) cost Count via model.
action set(Mode: one_of(eco, fast), Loud: bool) ensures mode(Mode, Loud) via model.

desire arrived achieve at(4) plan_with search.
desire red(Thing) achieve colour(Thing, red) plan_with search.
desire enough achieve replicas(N) & N * N > 50 plan_with search.
desire quiet achieve mode(M, false) & M \== eco plan_with search.

near(A, B) :- B = A + 1.
free(Thing) :- not taken(Thing).
at(0). wall(2). taken(gate).

!main.
+!main <- !arrived; !red(door); !enough; !quiet; !red(gate).
+at(N) : N > 0 <- .print(at(N)).
+colour(T, C) <- .print(colour(T, C)).
+replicas(N) <- .print(replicas(N)).
+mode(M, L) <- .print(mode(M, L)).
-!red(_)[error_msg(M)] <- .print(M).
// expect: at(1)
// expect: at(3)
// expect: at(4)
// expect: colour(door,red)
// expect: replicas(8)
// expect: mode(fast,false)
// expect: no plan applies to red(gate): search found that no sequence of actions achieves it; argument Thing of paint was tried only with values that are mentioned
