// At each of seven forks the first way is a dead end, which is more than the usual levels can see.
belief at(Place: term) key none.
action slide(To: term) ensures at(To) via model.
desire descend(From) achieve at(7) choose_by look_ahead.

slope(N, pit(N)) :- .number(N).
slope(N, N + 1) :- .number(N).

+!descend(From) : slope(From, To) <- slide(To); !descend(To).

!main.
+!main <- !descend(0); ?at(Place); .print(Place).  // expect: 7
