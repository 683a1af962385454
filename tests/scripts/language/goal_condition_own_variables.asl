// What the body binds does not narrow a goal condition.
!main.
+!main <- !conditional; .print(ended).  // expect: ended
+!conditional <: done(X) <- N = 1; X = N + 1; +done(5); .print(still_running).
