// Each step is an action, which leaves only when the state before it is on disk.
!start.
+!start : size(N) <- !steps(N).
+!steps(0).
+!steps(N) <- step(N); !steps(N - 1).
