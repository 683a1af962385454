// Doubly recursive subgoals.
!start.
+!start <- !fib(21, F); .report(F).
+!fib(N, F) : N < 2 <- F = N.
+!fib(N, F) <- !fib(N - 1, A); !fib(N - 2, B); F = A + B.
