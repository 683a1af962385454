belief place(Where: atom) key none.
action go(To: atom) requires place(From) & road(From, To) ensures place(To) & left(From) & not resting
   cost 2 via model.
place(home). road(home, work). resting.
!main.
+!main <- go(work); .findall(P, place(P), Places); ?left(From);
          .print(Places, " ", From, " ", .count(resting));  // expect: [work] home 0
          go(moon).
-!main[error(E)] : place(P) <- .print(E, " ", P).           // expect: precondition work
