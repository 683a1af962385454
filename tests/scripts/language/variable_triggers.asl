// A variable in a trigger catches every event of its kind, in library order.
!main.

+!main <- !known; !other(1)[k]; ?asked(X); .print(X); +fact(1); !fails.
+!known <- .print(known).
+!fails <- .fail.
+!Goal[source(S)] <- .print("goal ", Goal, " from ", S).
+?asked(X) : false.
+?Query <- asked(7) = Query.
+Belief <- .print("belief ", Belief).
-!Goal[error(Kind)] <- .print(Kind).

// expect: known
// expect: goal other(1) from self
// expect: 7
// expect: belief fact(1)[source(self)]
// expect: ia_failed
