// Goal conditions, sub-plans and failure plans see a plan's variables as they were when it was chosen.
!main.
+!main <- !conditional; .print(ended); !outer; !failing.  // expect: ended

+!conditional <: done(X) <- N = 1; X = N + 1; +done(5); .print(still_running).

+!outer <- Y = 2; X = Y + 1; !inner. { +!inner <- X = 7; .print(X). }  // expect: 7

+!failing <- N = 1; X = N + 1; .fail.
-!failing <- .intention(_, _, [_, im(_, _, _, Bound) | _], current); .print(Bound).  // expect: []
